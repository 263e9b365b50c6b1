// What has come so far of a response that has not ended, such as an event stream. Playwright would wait for its end.
'use strict';
const devtools = require('./devtools');
const remember = require('./remember');

const TYPES = ['EventSource', 'Fetch', 'XHR', 'Document'];
const open = new Map(); // Chromium's id of a request: { requestId, session, url, claimed }
const entries = new WeakMap(); // The same, by Playwright's request.

devtools.listen((session, method, params) => {
  if (method === 'Network.responseReceived' && TYPES.includes(params.type)) {
    remember(open, params.requestId, { requestId: params.requestId, session, url: params.response.url });
  }
  if (method === 'Network.loadingFinished' || method === 'Network.loadingFailed') open.delete(params.requestId);
});

// Playwright tells of responses in Chromium's order, and keeps their ids to itself.
function follow(page) {
  page.on('response', response => {
    const entry = [...open.values()].find(({ claimed, url }) => !claimed && url === response.url());
    if (entry) entries.set(response.request(), Object.assign(entry, { claimed: true }));
  });
}

// Gives nothing for a response that has ended.
async function soFar(request) {
  const { requestId, session } = entries.get(request) ?? {};
  if (!open.has(requestId)) return undefined;
  const { bufferedData = '' } = await devtools.send(session, 'Network.streamResourceContent', { requestId }).catch(() => ({}));
  return open.has(requestId) ? Buffer.from(bufferedData, 'base64') : undefined;
}

module.exports = { follow, soFar };
