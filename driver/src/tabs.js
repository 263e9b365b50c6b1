// The server's tabs: which pages become one, and what follows each.
'use strict';
const { skipUnloadedFrames } = require('./playwright');
const live = require('./live');
const network = require('./network');
const whereabouts = require('./whereabouts');

// chrome-error is Chromium's page for a failed load.
const WEB_PAGE = /^(https?:|about:blank|blob:|data:|chrome-error:|$)/;

function tabRules(maxTabs) {
  const full = () => live.server.tabs().length >= maxTabs;
  let count = 0;
  return {
    beforeNewTab() {
      if (full()) throw new Error(`max_tabs allows ${maxTabs} tabs; close one first`);
    },
    admit(page) {
      if (!full()) return true;
      live.closedTabs++;
      page.close();
      return false;
    },
    onTab(tab) {
      const { page } = tab;
      tab.id = ++count;
      skipUnloadedFrames(page);
      network.follow(tab);
      whereabouts.follow(page);
      page.on('framenavigated', () => WEB_PAGE.test(page.url()) || page.close());
    },
  };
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
  const { page } = await live.server.ensureTab();
  const session = await page.context().newCDPSession(page);
  await session.send('Page.stopLoading');
  session.detach();
}

module.exports = { tabRules, methods: { reopen, stop } };
