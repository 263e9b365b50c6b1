// Tells which origin sent each request and WebSocket, from Chromium's events about all frames and
// workers. Playwright's own requests cannot: it ignores shared workers and inherited origins.
'use strict';
const { EventEmitter } = require('node:events');
const devtools = require('./devtools');
const remember = require('./remember');

const MAX_STACK_FRAMES = 30;
// Chromium announces a request from the page's process, which can be later than it is sent.
const ANNOUNCE_MILLIS = 3000;

const frames = new Map(); // id: { origin, parent, children, isTab, loading, loaded }
const sessions = new Map(); // id: { frame } or a worker's { origin }, with its connecting sockets
const requests = new Map(); // id: { origin, stack }
const news = new EventEmitter().setMaxListeners(0);
let dialogFrame;

// The origin of an http, https, WebSocket or blob URL, and otherwise undefined.
function originOf(url) {
  const origin = URL.parse(url?.replace(/^ws/, 'http'))?.origin;
  return origin?.startsWith('http') ? origin : undefined;
}

const originOfFrame = frame => frame && (frame.origin ?? originOfFrame(frame.parent));
const topOf = frame => (frame?.parent ? topOf(frame.parent) : frame);
const originOfSession = session => session?.origin ?? originOfFrame(session?.frame);

function frameOf(id, parentId) {
  const frame = frames.get(id) ?? frames.set(id, { id, children: new Set() }).get(id);
  frame.parent ??= frames.get(parentId);
  frame.parent?.children.add(frame);
  return frame;
}

function forget(frame) {
  frame?.children.forEach(forget);
  frame?.parent?.children.delete(frame);
  if (frames.delete(frame?.id)) news.emit('pageGone', frame.id);
}

function senderOf(session, { request, documentURL, frameId, initiator }) {
  if (initiator.type === 'preflight') return { preflightOf: initiator.requestId };
  // Where the browser sends on a page's behalf, it gives the request's own URL as the document's.
  const named = documentURL === request.url ? undefined : originOf(documentURL);
  return { origin: named ?? originOfFrame(frames.get(frameId)) ?? session?.origin };
}

// The outermost calls, which tell a timer from a click.
const stackIn = ({ stack }) =>
  stack?.callFrames.slice(-MAX_STACK_FRAMES).map(call => `${call.functionName.slice(0, 20)}:${call.lineNumber}:${call.columnNumber}`).join(' ');

const handlers = {
  'Target.attachedToTarget'(parent, { sessionId, targetInfo: { type, targetId, url, parentFrameId, browserContextId } }) {
    const session = { type, context: browserContextId, sockets: new Map() };
    if (type === 'page' || type === 'iframe') {
      session.frame = Object.assign(frameOf(targetId, parentFrameId), { isTab: type === 'page' });
      session.ownsTab = type === 'page' && !parent;
      if (type === 'iframe') session.frame.origin = originOf(url) ?? session.frame.origin;
    } else {
      session.origin = originOf(url) ?? originOfFrame(frames.get(parentFrameId)) ?? originOfSession(parent);
    }
    sessions.set(sessionId, session);
  },
  'Target.detachedFromTarget'(parent, { sessionId }) {
    if (sessions.get(sessionId)?.ownsTab) forget(sessions.get(sessionId).frame);
    sessions.delete(sessionId);
  },
  'Page.frameAttached': (session, { frameId, parentFrameId }) => frameOf(frameId, parentFrameId),
  'Page.frameDetached': (session, { frameId, reason }) => reason === 'swap' || forget(frames.get(frameId)),
  'Page.frameNavigated'(session, { frame: { id, parentId, url } }) {
    const frame = frameOf(id, parentId);
    frame.children.forEach(forget);
    news.emit('pageGone', id);
    if (session?.frame === frame) session.sockets.clear();
    frame.loaded = originOf(url);
    frame.origin = frame.loaded ?? frame.origin;
  },
  // This is where a blank frame's or a popup's inherited origin shows. A frame with no origin, as at a
  // data: URL, stays who it was and must not become its parent; a tab could have been sent there by anyone.
  'Runtime.executionContextCreated'(session, { context: { origin, auxData } }) {
    const frame = auxData?.isDefault && frames.get(auxData.frameId);
    if (frame) frame.origin = originOf(origin) ?? (frame.isTab ? frame.loaded : frame.origin);
  },
  'Network.requestWillBeSent'(session, event) {
    const frame = frames.get(event.frameId);
    if (event.type === 'Document' && frame) frame.loading = originOf(event.request.url);
    const sender = senderOf(session, event);
    remember(requests, event.requestId, { ...sender, stack: ['XHR', 'Fetch'].includes(event.type) ? stackIn(event.initiator) : undefined });
    if (sender.origin) news.emit('request', sender.origin, event.request.headers);
  },
  'Page.javascriptDialogOpening': (session, { frameId }) => (dialogFrame = frameId),
  'Network.webSocketCreated': (session, { requestId, url }) => session?.sockets.set(requestId, originOf(url)),
  'Network.webSocketWillSendHandshakeRequest': (session, { requestId }) => session?.sockets.delete(requestId),
  'Network.webSocketClosed': (session, { requestId }) => session?.sockets.delete(requestId),
};

// Playwright would let a shared worker run unobserved, so it is kept from Playwright and started here.
function startSharedWorker(sessionId) {
  for (const command of ['Network.enable', 'Runtime.runIfWaitingForDebugger']) {
    devtools.send(sessionId, command).catch(() => {});
  }
  return true;
}

devtools.listen((sessionId, method, params) => {
  const session = sessions.get(sessionId);
  if (Object.hasOwn(handlers, method)) {
    handlers[method](session, params);
    news.emit('event', session, method, params);
    news.emit('change');
  }
  if (method === 'Target.attachedToTarget' && !sessionId && params.targetInfo.type === 'shared_worker') {
    return startSharedWorker(params.sessionId);
  }
  // This is how Chromium reports a worker that had ended and starts again.
  const again = method === 'Inspector.targetReloadedAfterCrash' && session?.type === 'shared_worker';
  return again && startSharedWorker(sessionId);
});

// What `look` finds, as soon as it does; undefined if the announcement never comes.
function announced(look) {
  return new Promise(resolve => {
    const end = found => {
      clearTimeout(timer);
      news.off('change', check);
      resolve(found);
    };
    const check = () => look() && end(look());
    const timer = setTimeout(end, ANNOUNCE_MILLIS);
    news.on('change', check);
    check();
  });
}

async function originOfRequest(id) {
  const sender = await announced(() => requests.get(id));
  return sender?.preflightOf ? originOfRequest(sender.preflightOf) : sender?.origin;
}

// The origins behind a paused request, with undefined for one that is unknown. A tab's own load has none.
async function ofPaused({ request, resourceType, frameId, networkId }) {
  if (resourceType === 'Document') {
    const frame = await announced(() => frames.get(frameId));
    if (frame) frame.loading = originOf(request.url);
    // A frame is sent somewhere by its parent or by itself.
    return frame?.isTab ? [] : [originOfFrame(frame?.parent), originOfFrame(frame)];
  }
  if (networkId) return [await originOfRequest(networkId)];
  // Nothing announces what a page sends as it goes away, or a new sandboxed frame as it starts.
  return [originOf(request.headers.Origin ?? request.headers.Referer) ?? originOfFrame(frames.get(frameId))];
}

// The sessions that are opening a WebSocket to `origin` just now.
async function openersOf(origin) {
  const opening = () => [...sessions.values()].filter(({ sockets }) => [...sockets.values()].includes(origin));
  await announced(() => opening().length);
  return opening();
}

module.exports = {
  originOf,
  ofPaused,
  announced,
  announcedOrigin: id => requests.get(id)?.origin,
  ofSockets: async origin => (await openersOf(origin)).map(originOfSession),
  openersOf,
  originOfFrame: id => originOfFrame(frames.get(id)),
  tabOf: frameId => topOf(frames.get(frameId))?.id,
  dialogFrame: () => dialogFrame,
  onEvent: listener => news.on('event', listener),
  isTab: async frameId => !!(await announced(() => frames.get(frameId)))?.isTab,
  stackOf: async id => (await announced(() => requests.get(id)))?.stack,
  onPageGone: listener => news.on('pageGone', listener),
  isLoadingInTab: origin => [...frames.values()].some(frame => frame.isTab && frame.loading === origin),
  onRequest: listener => news.on('request', listener),
};
