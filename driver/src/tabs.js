// The tabs: which pages become one, what follows each, and which is the current one.
'use strict';
const { idOf, mendPages } = require('./playwright');
const { isBusy, sourceOf } = require('./page-scripts');
const clipboard = require('./clipboard');
const contexts = require('./contexts');
const devtools = require('./devtools');
const engine = require('./engine');
const events = require('./events');
const extraTools = require('./extra-tools');
const floods = require('./floods');
const kept = require('./kept');
const live = require('./live');
const modals = require('./modals');
const network = require('./network');
const settle = require('./settle');
const whereabouts = require('./whereabouts');

const LOAD_MILLIS = 5000;
const isolatedContexts = new Map(); // By the name that the agent gave. They have no login.
let settings;
let count = 0;

const tabOf = page => live.tabs.find(tab => tab.page === page);
const isFull = () => live.tabs.filter(tab => !tab.crashed).length >= settings.maxTabs;

// Playwright cannot use a crashed page again, so a blank one takes its place, and is marked until it loads something.
async function replaceCrashed(tab) {
  live.crashedTabs++;
  tab.crashed = true;
  try {
    const blank = tabOf(await tab.page.context().newPage());
    const [from, to] = [live.tabs.indexOf(tab), live.tabs.indexOf(blank)];
    if (from < 0 || to < 0) return;
    [live.tabs[from], live.tabs[to]] = [blank, tab];
    if (live.current === tab) live.current = blank;
    blank.afterCrash = true;
    blank.page.once('framenavigated', () => (blank.afterCrash = false));
  } finally {
    await tab.page.close();
  }
}

const replace = tab => (live.replacing = Promise.allSettled([live.replacing, tab.crashed || replaceCrashed(tab)]).then(() => {}));

// Treats a tab that hangs as if it had crashed: the current one, or else each that is busy. Gives their number.
async function closeHung({ current }) {
  const all = [...live.tabs];
  const hangs = await Promise.all(all.map(tab => (current ? tab === live.current : isBusy(tab.page.mainFrame()))));
  return (await Promise.all(all.filter((tab, i) => hangs[i]).map(replace))).length;
}

floods.onFlood(targetId => {
  events.report({ kind: 'flood', url: '' });
  const tab = live.tabs.find(({ page }) => idOf(page.mainFrame()) === targetId);
  if (tab) replace(tab);
  else devtools.send('', 'Target.closeTarget', { targetId });
});

function remove(tab) {
  const index = live.tabs.indexOf(tab);
  live.tabs.splice(index, 1);
  if (live.current === tab) live.current = live.tabs[index] ?? live.tabs.at(-1);
}

function add(page, isolatedContext) {
  settle.opened(page);
  if (isFull()) {
    live.closedTabs++;
    return page.close();
  }
  const tab = { id: ++count, page, isolatedContext, isNews: !!live.current, modals: [], requests: [] };
  live.tabs.push(tab);
  live.current ??= tab;
  extraTools.recordIfWanted(page);
  mendPages(page);
  for (const follower of [clipboard, modals, network, kept, whereabouts]) follower.follow(tab);
  page.on('close', () => remove(tab));
  page.on('crash', () => replace(tab));
  page.on('framenavigated', () => engine.mayShow(page.url()) || page.close());
}

async function follow(context, name) {
  await context.addInitScript(sourceOf('activity') + sourceOf('large-upload') + sourceOf('closed-hosts') + clipboard.initScript());
  context.pages().forEach(page => add(page, name));
  await extraTools.follow(context.on('page', page => add(page, name)));
  return context;
}

const start = options => ((settings = options), follow(live.context));

// It keeps its cookies when its last tab closes, and so stays until the session ends.
function newIsolated() {
  if (isolatedContexts.size >= settings.maxTabs) throw new Error(`max_tabs allows ${settings.maxTabs} isolated contexts; use the name of an earlier one`);
  return contexts.create(options => live.context.browser().newContext(options), settings.context, settings.relay);
}

async function open(contextName) {
  if (isFull()) throw new Error(`max_tabs allows ${settings.maxTabs} tabs; close one first`);
  const name = contextName === 'default' ? undefined : contextName;
  if (name && !isolatedContexts.has(name)) isolatedContexts.set(name, await follow(await newIsolated(), name));
  const page = await (isolatedContexts.get(name) ?? live.context).newPage();
  return (live.current = Object.assign(tabOf(page), { isNews: false }));
}

function tabAt(index) {
  if (!live.tabs[index]) throw new Error(`there is no tab ${index ?? 'without an index'}; list the tabs for their indexes`);
  return live.tabs[index];
}

async function select(index) {
  const tab = tabAt(index);
  await tab.page.bringToFront();
  live.current = tab;
}

const close = (index = live.tabs.indexOf(live.current)) => tabAt(index).page.close();

// A page under a dialog cannot tell its title.
async function lineOf(tab, index) {
  const title = tab.crashed || tab.modals.length ? '' : await modals.untilOneOpens(tab, tab.page.title());
  const marks = `${tab.crashed ? ' [crashed]' : ''}${tab.isolatedContext ? ` [isolatedContext: ${tab.isolatedContext}]` : ''}`;
  return `- ${index}:${tab === live.current ? ' (current)' : ''} [${title ?? ''}](${tab.page.url()})${marks}`;
}

const list = async () => (await Promise.all(live.tabs.map(lineOf))).join('\n') || 'No tab is open.';

// An address that turns out to be a file is no failure, and neither is a page whose pictures are slow.
async function navigate(tab, url) {
  Object.assign(tab, { requests: [], status: undefined, afterCrash: false });
  await tab.page.goto(url, { waitUntil: 'domcontentloaded', timeout: live.timeouts.navigation }).then(
    () => tab.page.waitForLoadState('load', { timeout: LOAD_MILLIS }).catch(() => {}),
    error => error.message.includes('Download is starting') || Promise.reject(error));
}

// The tabs that a page has opened, each once.
function reportNew() {
  live.tabs.forEach((tab, index) => {
    if (tab.isNews && !tab.afterCrash && tab !== live.current) events.report({ kind: 'tab', url: tab.page.url(), value: String(index) });
    tab.isNews = false;
  });
  if (settle.isOpening()) events.report({ kind: 'opening', url: '' });
}

// Chromium shows its error page only after it has told of the failure, and that load would interrupt the next one.
const loadOrShowError = (page, url, timeout) =>
  page.goto(url, { timeout }).catch(error => /net::(?!ERR_ABORTED)/.test(error.message) && page.waitForURL(/^chrome-error:/, { timeout: LOAD_MILLIS }));

async function reopen({ urls, current, timeout }) {
  const loads = [];
  for (const url of urls) {
    const tab = await (loads.length ? open() : live.ensureTab());
    loads.push(loadOrShowError(tab.page, url, timeout));
  }
  await Promise.allSettled(loads);
  await select(current);
}

async function stop() {
  await engine.stopLoading((await live.ensureTab()).page);
  live.stopped = true;
}

module.exports = { start, open, select, close, list, navigate, reportNew, methods: { reopen, stop, closeHung } };
