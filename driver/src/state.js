// Reads the logins that the browser holds.
'use strict';
const { inUnseenPages, storageOfTabs } = require('./playwright');
const { inFrame, sourceOf } = require('./page-scripts');
const cookies = require('./cookies');
const line = require('./line');
const live = require('./live');

// A page stores a token a moment after the response that brought it.
const AFTERWARDS_MILLIS = 150;
const MAX_UNANSWERED = 100;
const lastRead = {};
// Those that are open, or have failed since the last response. Any of them may have spent a token.
const unanswered = new Set();
// Whether the gate has been told of a response since the last reading.
let told = false;

const framesOn = origins =>
  live.context.pages().flatMap(page => page.frames()).filter(frame => origins.some(origin => frame.url().startsWith(origin + '/')));

async function read({ origins, databases }) {
  const [jar, storage, stored] = await Promise.all([
    cookies.read(),
    Promise.all(framesOn(origins).map(frame => inFrame(frame, 'storage', origins))),
    databases.length ? storageOfTabs(live.context, databases) : { origins: [] },
  ]);
  return { cookies: jar, origins: [...stored.origins, ...storage.filter(Boolean)], unread: storage.includes(null) || undefined };
}

// Gives undefined while nothing has changed for this reader.
async function ifChanged({ reader = '', ...wanted }) {
  told = false;
  const now = await read(wanted);
  const before = lastRead[reader];
  lastRead[reader] = JSON.stringify(now);
  return lastRead[reader] === before ? undefined : now;
}

// For an answer that the gate did not get, so that the next one has the values which the masks need.
const forgetReadings = () => Object.keys(lastRead).forEach(reader => delete lastRead[reader]);

// Also asks the origins that no tab shows any more.
async function last(wanted) {
  const now = await read(wanted);
  const left = wanted.unseen.filter(origin => !framesOn([origin]).length);
  const unseen = await inUnseenPages(live.context, left, () => `(${sourceOf('storage')})(${JSON.stringify(left)})`);
  now.origins.push(...unseen.map(({ origin, localStorage }) => ({ origin, localStorage })));
  return { state: now, whole: !now.unread && !unanswered.size };
}

function stir() {
  if (!told) line.say({ responded: true });
  told = true;
}

function follow(context) {
  const afterwards = setTimeout(stir, AFTERWARDS_MILLIS);
  const counts = request => ['document', 'xhr', 'fetch'].includes(request.resourceType());
  context.on('request', request => counts(request) && unanswered.size < MAX_UNANSWERED && unanswered.add(request));
  context.on('response', response => {
    if (!counts(response.request())) return;
    for (const request of unanswered) if (request === response.request() || request.failure()) unanswered.delete(request);
    stir();
    afterwards.refresh();
  });
}

module.exports = { framesOn, ifChanged, forgetReadings, follow, methods: { state: ifChanged, 'state.last': last } };
