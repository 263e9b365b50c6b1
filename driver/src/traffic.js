// Tells the gate of the browser's requests as they happen, and holds each one that it wants to judge.
// Nothing is decided here: a held request stays until the gate answers, or the page gives up.
'use strict';
const { onLaunch } = require('./playwright');
const senders = require('./senders');

const READS = ['GET', 'HEAD', 'OPTIONS'];
const MAX_BODY_CHARS = 11 << 20; // 8 MiB in Base64.
const MAX_UNHELD_BODY_CHARS = 64 << 10;
const MAX_FOLLOWED = 10_000;
const UNSEEN = [null];

const held = new Map(); // id: { networkId, frameId, key, isDocument, waits, givenUp }
const followed = new Map(); // Chromium's id of a request that only passes by: our id for its latest hop
const sockets = new Map(); // id: URL
const nothing = () => {};
let reach; // 'none', 'writes' or 'all'; a gate of 0.1.0 hears of nothing.
let devtools;
let own;
let afterLoad = false;

const say = traffic => reach && process.stdout.write(JSON.stringify({ traffic }) + '\n');
const command = (method, params) => devtools.send(own, method, params);
const isJudged = method => reach === 'all' || (reach === 'writes' && !READS.includes(method));

function factsOf(id, { method, url, headers, hasPostData, postDataEntries = [] }, limit) {
  const pieces = postDataEntries.map(entry => entry.bytes ?? null);
  const seen = pieces.length && pieces.reduce((sum, piece) => sum + (piece?.length ?? 0), 0) <= limit;
  return { id, method, url, headers, body: seen ? pieces : hasPostData ? UNSEEN : [] };
}

// --- Requests that the gate judges

async function paused(pause) {
  const { requestId, request, networkId, frameId, resourceType } = pause;
  if (pause.responseStatusCode || pause.responseErrorReason) {
    say({ ended: { id: requestId, status: pause.responseStatusCode } });
    return command('Fetch.continueRequest', { requestId });
  }
  const sentAfterLoad = afterLoad;
  const isDocument = resourceType === 'Document';
  // The other schemes reach no server.
  const judged = isJudged(request.method) && request.url.startsWith('http');
  if (judged) held.set(requestId, { networkId, frameId, isDocument, key: request.method + request.url });
  else command('Fetch.continueRequest', { requestId }).catch(nothing);
  const tab = isDocument && (await senders.isTab(frameId));
  afterLoad ||= tab;
  if (!judged) return;
  const byScript = ['XHR', 'Fetch'].includes(resourceType);
  const stack = byScript && networkId ? await senders.stackOf(networkId) : undefined;
  const source = { tab, document: isDocument, byScript, afterLoad: sentAfterLoad, stack };
  say({ held: { ...factsOf(requestId, request, MAX_BODY_CHARS), source } });
}

// A load that is aborted leaves the tab its page, with whatever was typed there.
function fail(requestId) {
  const request = held.get(requestId);
  const errorReason = request?.isDocument ? 'Aborted' : 'BlockedByClient';
  if (held.delete(requestId)) command('Fetch.failRequest', { requestId, errorReason }).catch(nothing);
}

function release({ id, report }) {
  if (!held.delete(id)) return;
  command('Fetch.continueRequest', { requestId: id, interceptResponse: report }).catch(() => say({ gone: id }));
}

// A beacon outlives its page, so only what waits for a person is dropped with it.
function dropIfGivenUp(id, request) {
  if (!request.waits || !request.givenUp) return;
  fail(id);
  say({ gone: id });
}

function giveUp(matches) {
  for (const [id, request] of held) if (matches(request)) dropIfGivenUp(id, Object.assign(request, { givenUp: true }));
}

senders.onPageGone(frameId => giveUp(request => request.frameId === frameId));

// --- Requests that only pass by, of which the gate logs the writes

function remember(map, key, value) {
  map.set(key, value);
  if (map.size > MAX_FOLLOWED) map.delete(map.keys().next().value);
}

function ended(networkId, status) {
  if (followed.has(networkId)) say({ ended: { id: followed.get(networkId), status } });
  followed.delete(networkId);
}

const handlers = {
  'Network.requestWillBeSent'({ requestId, request, redirectResponse, timestamp }) {
    ended(requestId, redirectResponse?.status);
    const mayWrite = !READS.includes(request.method) || /method/i.test(request.url + Object.keys(request.headers));
    if (isJudged(request.method) || !mayWrite || !request.url.startsWith('http')) return;
    remember(followed, requestId, `${requestId} ${timestamp}`);
    say({ passing: factsOf(followed.get(requestId), request, MAX_UNHELD_BODY_CHARS) });
  },
  'Network.responseReceived': ({ requestId, response }) => ended(requestId, response.status),
  'Network.loadingFailed'({ requestId }) {
    giveUp(request => request.networkId === requestId);
    ended(requestId);
  },
  'Network.webSocketCreated': ({ requestId, url }) => remember(sockets, requestId, url),
  'Network.webSocketClosed': ({ requestId }) => sockets.delete(requestId),
  'Network.webSocketHandshakeResponseReceived'({ requestId: id, response: { status } }) {
    if (!sockets.has(id)) return;
    say({ passing: factsOf(id, { method: 'WEBSOCKET', url: sockets.get(id) }) });
    say({ ended: { id, status } });
  },
};

onLaunch(launched => void (devtools = launched));

// On the browser itself, and before its first page, so that it holds for every tab, frame and worker.
async function start(wanted) {
  reach = wanted;
  devtools.listen((session, method, params) => {
    if (session === own && method === 'Fetch.requestPaused') paused(params).catch(() => fail(params.requestId));
    else if (Object.hasOwn(handlers, method)) handlers[method](params);
  });
  if (reach === 'none') return;
  ({ sessionId: own } = await devtools.send('', 'Target.attachToBrowserTarget'));
  await command('Fetch.enable');
}

const waiting = () => [...held.values()].filter(request => request.waits);

module.exports = {
  start,
  say,
  beginAction: () => (afterLoad = false),
  waitsForPerson: request => waiting().some(({ key }) => key === request.method() + request.url()),
  holdsLoadOf: frameId => waiting().some(request => request.isDocument && request.frameId === frameId),
  methods: {
    'traffic.release': release,
    'traffic.fail': ({ id }) => fail(id),
    'traffic.keep': ({ id }) => held.has(id) && dropIfGivenUp(id, Object.assign(held.get(id), { waits: true })),
  },
};
