// The server's tabs: which pages become one, and what follows each.
'use strict';
const { mendPages, swapTabs } = require('./playwright');
const engine = require('./engine');
const events = require('./events');
const kept = require('./kept');
const live = require('./live');
const network = require('./network');
const settle = require('./settle');
const whereabouts = require('./whereabouts');

// Playwright cannot use a crashed page again, so a blank one takes its place, and is marked until it loads something.
async function replaceCrashed(tab) {
  live.crashedTabs++;
  try {
    const blank = swapTabs(live.server, tab, await tab.page.context().newPage());
    if (!blank) return;
    blank.afterCrash = true;
    blank.page.once('framenavigated', () => (blank.afterCrash = false));
  } finally {
    await tab.page.close();
  }
}

function tabRules(maxTabs) {
  const full = () => live.server.tabs().filter(tab => !tab.crashed).length >= maxTabs;
  let count = 0;
  let replacing;
  let asked = false;
  return {
    replaced: () => replacing,
    beforeNewTab() {
      if (full()) throw new Error(`max_tabs allows ${maxTabs} tabs; close one first`);
      asked = true;
    },
    admit(page) {
      settle.opened(page);
      if (!full()) return true;
      live.closedTabs++;
      page.close();
      return false;
    },
    onTab(tab) {
      const { page } = tab;
      tab.id = ++count;
      tab.isNews = !asked;
      asked = false;
      mendPages(page);
      network.follow(tab);
      kept.follow(tab);
      whereabouts.follow(page);
      page.on('crash', () => (replacing = Promise.allSettled([replacing, replaceCrashed(tab)]).then(() => {})));
      page.on('framenavigated', () => engine.mayShow(page.url()) || page.close());
    },
  };
}

// The tabs that a page has opened, each once.
function reportNew() {
  live.server.tabs().forEach((tab, index) => {
    if (tab.isNews && !tab.afterCrash && !tab.isCurrentTab()) events.report({ kind: 'tab', url: tab.page.url(), value: String(index) });
    tab.isNews = false;
  });
  if (settle.isOpening()) events.report({ kind: 'opening', url: '' });
}

async function reopen({ urls, current, timeout }) {
  const loads = [];
  for (const url of urls) {
    const tab = await live.server.newTab();
    loads.push(tab.page.goto(url, { timeout }));
  }
  await Promise.allSettled(loads);
  await live.server.selectTab(current);
}

async function stop() {
  await engine.stopLoading((await live.server.ensureTab()).page);
  live.stopped = true;
}

module.exports = { tabRules, reportNew, methods: { reopen, stop } };
