// Gives each of Chromium's events, and each request that it holds, to the one session whose context it is of.
// A member is one of the gate's sessions. "Session" alone is Chromium's word here, for its line to a page or a worker.
'use strict';
const { contextIdOf, onLaunch } = require('./playwright');
const remember = require('./remember');

// A page announces a frame or a request from its own process, which can be later than Chromium holds it.
const ANNOUNCE_MILLIS = 10_000;
const nothing = () => {};

const members = new Set();
const bySession = new Map();
// Chromium holds requests only for the whole browser. Each purpose has a session for that, and they take turns.
const holders = { judging: { patterns: new Map() }, cookies: { patterns: new Map() } };
const unclaimed = new Set();
const pings = [];
let devtools;
let attached;
let servesOne = false;
let nextBytes = 0; // The size of the next event, if oversize.js has announced one.

const send = (session, method, params) => devtools.send(session, method, params);

// What two members claim is neither's.
function theOne(has) {
  const found = [...members].filter(member => servesOne || has(member));
  return found.length === 1 ? found[0] : undefined;
}

// --- Events

function ownerOfEvent(session, method, params) {
  if (servesOne) return theOne();
  if (session) return bySession.get(session);
  if (method === 'Target.attachedToTarget') return theOne(({ contexts }) => contexts.has(params.targetInfo.browserContextId));
  return method === 'Target.detachedFromTarget' ? bySession.get(params.sessionId) : undefined;
}

// A frame is not forgotten when it goes, since a beacon outlives it. A worker's requests name it as their frame.
function learn(member, session, method, params) {
  if (method === 'Target.attachedToTarget') {
    bySession.set(params.sessionId, member);
    remember(member.frames, params.targetInfo.targetId, params.sessionId);
  } else if (method === 'Page.frameAttached') {
    remember(member.frames, params.frameId, session);
  } else if (method === 'Network.requestWillBeSent') {
    remember(member.requests, params.requestId, session);
  } else {
    if (method === 'Target.detachedFromTarget') bySession.delete(params.sessionId);
    return;
  }
  unclaimed.forEach(offer);
}

// A member that could not follow an event no longer knows who sends what, so it ends.
function tell(member, session, method, params) {
  try {
    return member.listeners.map(listener => listener(session, method, params)).includes(true);
  } catch {
    member.fail();
  }
}

function hear(session, method, params) {
  pings.splice(0).forEach(answer => answer());
  const bytes = nextBytes;
  nextBytes = method === 'Pipe.nextIsLarge' ? params.bytes : 0;
  const holder = method === 'Fetch.requestPaused' && Object.values(holders).find(each => each.session === session);
  if (holder) return void paused({ holder, pause: params, bytes });
  const member = ownerOfEvent(session, method, params);
  if (!member) return false;
  if (method === 'Pipe.eventLost') return void member.fail();
  if (bytes) member.onLarge(session, bytes);
  learn(member, session, method, params);
  return tell(member, session, method, params);
}

// --- Held requests

const commandOf = holder => (method, params) => send(holder.session, method, params);
const refuse = ({ holder, pause }) => commandOf(holder)('Fetch.failRequest', { requestId: pause.requestId, errorReason: 'BlockedByClient' }).catch(nothing);

// Returns whether the request has found its member.
function offer(held) {
  const { holder, pause, bytes } = held;
  const member = theOne(({ frames }) => frames.has(pause.frameId)) ?? theOne(({ requests }) => requests.has(pause.networkId));
  if (!member) return false;
  unclaimed.delete(held);
  const floods = bytes && member.onLarge(member.frames.get(pause.frameId) ?? member.requests.get(pause.networkId), bytes);
  const onPause = member.holds.get(holder);
  // The gate would close a session whose bodies came faster than it can judge them.
  if (floods && !pause.responseStatusCode && !pause.responseErrorReason) refuse(held);
  else if (onPause) onPause(pause, commandOf(holder));
  else commandOf(holder)('Fetch.continueRequest', { requestId: pause.requestId }).catch(nothing);
  return true;
}

function paused(held) {
  if (offer(held)) return;
  unclaimed.add(held);
  setTimeout(() => unclaimed.delete(held) && refuse(held), ANNOUNCE_MILLIS).unref();
}

async function attachHolders() {
  for (const holder of Object.values(holders)) holder.session = (await send('', 'Target.attachToBrowserTarget')).sessionId;
}

async function hold(member, holder, patterns, onPause) {
  member.holds.set(holder, onPause);
  await (attached ??= attachHolders());
  const known = holder.patterns.size;
  for (const pattern of patterns) holder.patterns.set(JSON.stringify(pattern), pattern);
  if (holder.patterns.size > known) holder.enabled = send(holder.session, 'Fetch.enable', { patterns: [...holder.patterns.values()] });
  await holder.enabled;
}

// --- Members

function join(fail) {
  const member = { fail, onLarge: nothing, listeners: [], holds: new Map(), contexts: new Set(), frames: new Map(), requests: new Map() };
  members.add(member);
  return {
    send,
    // A listener hears each event before Playwright does, and keeps it from Playwright by returning true.
    listen: listener => member.listeners.push(listener),
    // `listener(session, bytes)` hears of each large event or held request, and has that request refused by returning true.
    onLarge: listener => (member.onLarge = listener),
    // For pages that load from now on. `onPause(pause, command)` must send each request on, or fail it.
    hold: (purpose, patterns, onPause) => hold(member, holders[purpose], patterns, onPause),
    // Before the context has a page.
    claim: context => member.contexts.add(contextIdOf(context)),
    leave() {
      members.delete(member);
      bySession.forEach((owner, session) => owner === member && bySession.delete(session));
    },
  };
}

// Ends once all that waited in Chromium's pipe has arrived.
const caughtUp = async () => devtools?.send('', 'Browser.getVersion');

// Under a flood, Chromium's answer waits behind its events, each of which shows as well that it lives.
const ping = () =>
  new Promise(answer => {
    if (!devtools) return answer();
    pings.push(answer);
    // This asks the network's process too, about a context that no member has.
    send('', 'Storage.getCookies').then(answer, answer);
  });

onLaunch(launched => (devtools = launched).listen(hear));

module.exports = {
  join,
  caughtUp,
  ping,
  // For a browser that has a single member, which then hears of everything.
  serveOne: () => (servesOne = true),
};
