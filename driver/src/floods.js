// Finds a page or a worker that sends requests faster than they are answered. They would pile up in
// processes that all sessions share, and every other session's would wait behind them.
'use strict';
const devtools = require('./devtools');

// Chromium itself fails a process's requests beyond 2,700, but only after they have cost it their time.
const MAX_BY_SCRIPT = 3000;
// A page's process holds back its pictures and the like, so those cost only memory.
const MAX_OTHERS = 20_000;
const BY_SCRIPT = ['Fetch', 'XHR', 'Ping'];

const sessions = new Map(); // id: { target, top, byScript, others }, with the requests that have no answer yet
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

// The listener gets the id of the tab, or of a worker that has none.
module.exports = { onFlood: listener => (onFlood = listener) };
