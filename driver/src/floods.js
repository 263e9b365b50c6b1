// Finds a page or a worker that sends requests faster than they are answered, or bytes faster than they are read. They
// would pile up in processes that all sessions share, and every other session's would wait behind them.
'use strict';
const { caughtUp } = require('./hub');
const devtools = require('./devtools');

// Chromium itself fails a process's requests beyond 2,700, but only after they have cost it their time.
const MAX_BY_SCRIPT = 3000;
// A page's process holds back its pictures and the like, so those cost only memory.
const MAX_OTHERS = 20_000;
// What one tab may have waiting in Chromium's pipe. A few huge uploads are no flood, so a message counts only up to a size.
const MAX_QUEUED_BYTES = 512 << 20;
const MAX_COUNTED_BYTES = 32 << 20;
const BY_SCRIPT = ['Fetch', 'XHR', 'Ping'];

const sessions = new Map(); // id: { target, top, byScript, others }, with the requests that have no answer yet
const queues = new Map(); // top: { bytes, hadAnswer }, of its large messages
const flooding = new Set(); // Each top whose bytes were too many, until it has gone
let onFlood;

function answered({ top, byScript, others }, { requestId }) {
  if (queues.has(top)) queues.get(top).hadAnswer = true;
  byScript.delete(requestId);
  others.delete(requestId);
}

const forgetAll = ({ byScript, others }) => [byScript, others].forEach(open => open.clear());

const handlers = {
  'Network.requestWillBeSent'(session, { requestId, type }) {
    (BY_SCRIPT.includes(type) ? session.byScript : session.others).add(requestId);
    if (session.byScript.size <= MAX_BY_SCRIPT && session.others.size <= MAX_OTHERS) return;
    forgetAll(session);
    onFlood(session.top);
  },
  'Network.responseReceived': answered,
  'Network.loadingFinished': answered,
  'Network.loadingFailed': answered,
  'Page.frameNavigated': (session, { frame }) => frame.id === session.target && forgetAll(session),
};

devtools.listen((id, method, params) => {
  const session = sessions.get(id);
  if (method === 'Target.attachedToTarget') {
    const target = params.targetInfo.targetId;
    sessions.set(params.sessionId, { target, top: session?.top ?? target, byScript: new Set(), others: new Set() });
  } else if (method === 'Target.detachedFromTarget') {
    flooding.delete(params.targetId);
    sessions.delete(params.sessionId);
  } else if (session && Object.hasOwn(handlers, method)) {
    handlers[method](session, params);
  }
});

// The count goes on for as long as each question waits behind more of the tab's bytes, and none of its requests is answered.
// So a page that pauses, or that sends more only as its uploads finish, starts from nothing again.
async function forgetAtPause(top, queue) {
  for (let before; queue.bytes !== before && !queue.hadAnswer; await caughtUp()) before = queue.bytes;
  queues.delete(top);
}

devtools.onLarge((id, bytes) => {
  const top = sessions.get(id)?.top;
  if (!top || flooding.has(top)) return !!top;
  const queue = queues.get(top) ?? { bytes: 0, hadAnswer: false };
  queue.bytes += Math.min(bytes, MAX_COUNTED_BYTES);
  if (!queues.has(top)) {
    queues.set(top, queue);
    forgetAtPause(top, queue);
  }
  if (queue.bytes > MAX_QUEUED_BYTES) {
    flooding.add(top);
    onFlood(top);
  }
  return flooding.has(top);
});

// The listener gets the id of the tab, or of a worker that has none.
module.exports = { onFlood: listener => (onFlood = listener) };
