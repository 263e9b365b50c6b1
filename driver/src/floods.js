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
const queued = new Map(); // top: the bytes that were in the pipe ahead of one question
let onFlood;

function answered({ byScript, others }, { requestId }) {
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
    sessions.delete(params.sessionId);
  } else if (session && Object.hasOwn(handlers, method)) {
    handlers[method](session, params);
  }
});

devtools.onLarge((id, bytes) => {
  const top = sessions.get(id)?.top;
  if (!top) return;
  if (!queued.size) caughtUp().finally(() => queued.clear());
  const total = (queued.get(top) ?? 0) + Math.min(bytes, MAX_COUNTED_BYTES);
  queued.set(top, total > MAX_QUEUED_BYTES ? -Infinity : total); // The rest of its queue is no second flood.
  if (total > MAX_QUEUED_BYTES) onFlood(top);
});

// The listener gets the id of the tab, or of a worker that has none.
module.exports = { onFlood: listener => (onFlood = listener) };
