// Holds a response on its way to the agent's script, until the gate has looked for a login's token in it.
'use strict';
const events = require('./events');
const line = require('./line');
const remember = require('./remember');
const senders = require('./senders');

const FETCHED = ['XHR', 'Fetch', 'Document'];
const MAX_JSON_BYTES = 1 << 20;
// A body of another type may be a stream, which must not be waited for. So it has to state its length.
const MAX_OTHER_BYTES = 8 << 10;

const watched = new Map(); // The id of a held request: the origin that sent it.
const waiting = new Map(); // The id of a held response: what lets it go on.

// For a request of a page in which the agent's script has run. Only one that a login goes with can bring a token.
function watchIfSignedIn({ requestId, request, resourceType, frameId }) {
  const isSite = origin => events.siteOrigins().includes(origin);
  const from = senders.originOfFrame(frameId);
  const signedIn = isSite(senders.originOf(request.url)) || (isSite(from) && 'Cookie' in request.headers);
  if (signedIn && FETCHED.includes(resourceType)) remember(watched, requestId, from);
}

function mayHoldAToken({ responseStatusCode: status, responseHeaders = [] }) {
  const header = wanted => responseHeaders.find(({ name }) => name.toLowerCase() === wanted)?.value;
  const length = Number(header('content-length'));
  if (!(status >= 200 && status < 300)) return false;
  return /[/+]json\s*(;|$)/i.test(header('content-type')) ? !(length > MAX_JSON_BYTES) : length <= MAX_OTHER_BYTES;
}

// Ends when the response may go on, which is never if the gate ends the session for it.
async function judged(pause, command) {
  const { requestId: id, request: { url } } = pause;
  const from = watched.get(id);
  if (!watched.delete(id) || !mayHoldAToken(pause)) return;
  const { body, base64Encoded } = await command('Fetch.getResponseBody', { requestId: id });
  const bytes = Buffer.from(body, base64Encoded ? 'base64' : 'utf8');
  if (bytes.length > MAX_JSON_BYTES) return;
  line.say({ response: { id, url, from, body: bytes.toString() } });
  await new Promise(release => waiting.set(id, release));
  waiting.delete(id);
}

module.exports = {
  watchIfSignedIn,
  isWatched: id => watched.has(id),
  judged,
  methods: { 'response.release': ({ id }) => waiting.get(id)?.() },
};
