// Tells the pages in which the agent's script has run, and which origins each had used by itself until then.
// A page is a tab's document with its frames. What no page can be found for, such as a beacon that leaves with
// its page, is taken for the script's once any has run. So is the request of a worker that the script could reach.
'use strict';
const remember = require('./remember');
const senders = require('./senders');

const MAX_USED = 10_000;

const newPage = (scripted, used) => ({ scripted, used: new Set(used) });
const unknown = newPage(false);
const cleanWorkers = newPage(false);
const reached = new Set(); // The origins that scripted pages have used.
const tabs = new Map(); // id: { page, group, running }, where a group's tabs can script each other
const loaders = new Map(); // The id of a document's load: its page.
const requests = new Map(); // id: the page that sent it

const tabOf = frameId => tabs.get(senders.tabOf(frameId));
const scriptedIn = among => [...among].map(tab => tab.page).find(page => page.scripted);
const isNew = (page, origin) => page.scripted && !page.used.has(origin);

const ofWorker = session => (session?.origin && !reached.has(session.origin) ? cleanWorkers : unknown);
const pageOf = session => tabOf(session?.frame?.id)?.page ?? ofWorker(session);

function use(page, url) {
  if (!page.scripted && page.used.size < MAX_USED) page.used.add(senders.originOf(url));
}

// A document from a server is clean, unless script can reach into it. Any other may be the script's own work.
function nextPage(tab, url) {
  const others = [...tab.group].filter(other => other !== tab);
  const source = scriptedIn(url.startsWith('http') && !tab.running ? others : tab.group);
  return source ? newPage(true, source.used) : newPage(false);
}

const handlers = {
  'Target.attachedToTarget'(session, { targetInfo: { type, targetId, openerId, canAccessOpener } }) {
    if (type !== 'page' || tabs.has(targetId)) return;
    const opener = tabs.get(openerId);
    // A link that is opened with Ctrl names no opener.
    const source = scriptedIn(opener ? [opener] : tabs.values());
    const tab = { page: newPage(!!source, source?.used), group: (canAccessOpener && opener?.group) || new Set(), running: 0 };
    tabs.set(targetId, tab);
    tab.group.add(tab);
  },
  'Target.detachedFromTarget'(session, { targetId }) {
    if (senders.tabOf(targetId)) return;
    tabs.get(targetId)?.group.delete(tabs.get(targetId));
    tabs.delete(targetId);
  },
  'Page.frameNavigated'(session, { frame: { id, loaderId, url } }) {
    const tab = tabOf(id);
    if (!tab) return;
    if (tabs.has(id) && loaders.get(loaderId) !== tab.page) use((tab.page = nextPage(tab, url)), url);
    remember(loaders, loaderId, tab.page);
  },
  'Network.requestWillBeSent'(session, { requestId, loaderId, frameId, type, request }) {
    const page = (type === 'Document' ? tabOf(frameId)?.page : loaders.get(loaderId)) ?? pageOf(session);
    if (type === 'Document' && !tabs.has(frameId)) remember(loaders, loaderId, page);
    remember(requests, requestId, page);
    // A tab's next page is none of this one's doing, even if it never comes.
    if (type !== 'Document' || !tabs.has(frameId)) use(page, request.url);
  },
  'Network.webSocketCreated': (session, { url }) => use(pageOf(session), url),
};

senders.onEvent((session, method, params) => Object.hasOwn(handlers, method) && handlers[method](session, params));

// Runs the agent's script in a tab, whose page may be replaced just then.
async function during(tabId, work) {
  const tab = tabs.get(tabId);
  if (!tab) return work(); // Only Chromium tells of its tabs, and no other browser has a login.
  for (const { page } of tab.group) page.scripted = true;
  unknown.scripted = true;
  tab.page.used.forEach(origin => unknown.used.add(origin) && reached.add(origin));
  tab.running++;
  try {
    return await work();
  } finally {
    tab.running--;
  }
}

// Whether script may have sent a paused request, and whether its page had not used that origin before.
async function ofPaused({ request, resourceType, frameId, networkId }) {
  if (!unknown.scripted) return {};
  const find = resourceType === 'Document' ? () => tabOf(frameId)?.page : networkId && (() => requests.get(networkId));
  const page = (find && (await senders.announced(find))) || unknown;
  const used = page.scripted ? [...page.used].filter(Boolean) : [];
  return { scripted: page.scripted, newOrigin: isNew(page, senders.originOf(request.url)), used };
}

// Whether a page wants a connection by itself.
async function isPagesOwn(origin, kind) {
  if (kind !== 'socket') return [...[...tabs.values()].map(tab => tab.page), unknown, cleanWorkers].some(page => page.used.has(origin));
  const openers = (await senders.openersOf(origin)).map(pageOf);
  return openers.length > 0 && !openers.some(page => isNew(page, origin));
}

module.exports = {
  during,
  ofPaused,
  isPagesOwn,
  hasRunIn: tabId => !!tabs.get(tabId)?.page.scripted,
  usedBy: tabId => [...(tabs.get(tabId)?.page.used ?? [])].filter(Boolean),
};
