// Sends one request for the agent. It leaves from an empty page of the site's origin, which is no tab, runs no script of
// the site's or the agent's, and bypasses service workers. Chromium holds it for the gate like any other request.
'use strict';
const fs = require('node:fs');
const { openUnseenPage } = require('./playwright');
const { sourceOf } = require('./page-scripts');
const { runAction } = require('./targets');
const devtools = require('./devtools');
const files = require('./files');
const live = require('./live');
const pageHeaders = require('./page-headers');
const senders = require('./senders');
const traffic = require('./traffic');

const MAX_UNFINISHED = 10;
const PIECE = 1 << 20;
const TICK_MILLIS = 100;
const EMPTY_PAGE = {
  responseCode: 200,
  responseHeaders: [{ name: 'Content-Type', value: 'text/html' }],
  body: btoa('<link rel=icon href=data:,>'),
};
const PATTERNS = [{ requestStage: 'Request' }, { requestStage: 'Response' }];
const NO_PASSWORD = { authChallengeResponse: { response: 'CancelAuth' } };
const nothing = () => {};

let idle; // The page of the last request, since a new one costs more than most requests.
const unfinished = new Map(); // The id of a page whose request has not ended: whether its origin has an HTTP login.

// At a challenge, Chromium would wait for someone to type a password. It asks Playwright once any site has an HTTP login,
// and otherwise the page's own session.
devtools.listen((session, method, params) => {
  if (method !== 'Fetch.authRequired' || unfinished.get(params.frameId) !== false) return false;
  devtools.send(session, 'Fetch.continueWithAuth', { requestId: params.requestId, ...NO_PASSWORD }).catch(nothing);
  return true;
});

const run = (page, script, argument) => page.evaluate(`(${sourceOf(script)})(${JSON.stringify(argument)})`);

async function openPage(origin) {
  const page = Object.assign(await openUnseenPage(live.context), { origin });
  const answer = (method, params) => page.send(method, params).catch(nothing);
  page.listen('Fetch.requestPaused', pause => {
    const { requestId } = pause;
    if (pause.resourceType === 'Document') return answer('Fetch.fulfillRequest', { requestId, ...EMPTY_PAGE });
    if (pause.request.method !== 'OPTIONS') page.last = pause;
    answer('Fetch.continueRequest', { requestId });
  });
  page.listen('Fetch.authRequired', ({ requestId }) => answer('Fetch.continueWithAuth', { requestId, ...NO_PASSWORD }));
  try {
    await page.send('Fetch.enable', { patterns: PATTERNS, handleAuthRequests: true });
    await page.goto(origin + '/');
  } catch (error) {
    page.close();
    throw error;
  }
  traffic.treatAsAgents(page.id);
  return page;
}

async function takePage(origin) {
  const page = idle;
  idle = undefined;
  if (page?.origin === origin && page.isAt(origin + '/')) return page;
  page?.close();
  return openPage(origin);
}

// The page reads it, because only there does a body that breaks off differ from one that ends.
async function saveBody(page, path, maxBytes) {
  for (let size = 0, piece; piece !== ''; ) {
    piece = await run(page, 'receive', PIECE);
    if (piece === null) throw new Error('broken off');
    const bytes = Buffer.from(piece, 'base64');
    if ((size += bytes.length) > maxBytes) throw new Error('too large');
    await fs.promises.appendFile(path, bytes);
  }
}

// The status and the headers are Chromium's own, since a page is not shown those of a redirect.
async function exchange(page, request, maxBytes) {
  page.last = {};
  const answered = await run(page, 'send', request);
  const { responseStatusCode: status, responseHeaders = [], responseErrorReason } = page.last;
  if (!answered) throw new Error(responseErrorReason ?? 'Failed');
  const valuesOf = wanted => responseHeaders.filter(({ name }) => name.toLowerCase() === wanted).map(({ value }) => value);
  const body = status >= 300 && status < 400 ? undefined : await files.make('response', path => saveBody(page, path, maxBytes));
  return { status, type: valuesOf('content-type').at(-1), link: valuesOf('link').join(', '), location: valuesOf('location')[0], body };
}

// The time in which a person is asked does not count.
function withinTime(page, work) {
  return new Promise((resolve, reject) => {
    let left = live.timeouts.navigation;
    const tick = () => traffic.holdsRequestOf(page.id) || (left -= TICK_MILLIS) > 0 || reject(new Error('timeout'));
    const timer = setInterval(tick, TICK_MILLIS);
    work.then(resolve, reject).finally(() => clearInterval(timer));
  });
}

async function sendFrom(page, sender, { request: own, maxBytes, httpLogin }) {
  const request = { ...own, from: sender.from, withCookies: sender.withCookies, headers: { ...own.headers, ...sender.headers } };
  const sent = { from: sender.from, credentials: Object.values(sender.headers) };
  unfinished.set(page.id, httpLogin);
  try {
    const response = await withinTime(page, exchange(page, request, maxBytes));
    idle?.close();
    idle = page;
    return { ...sent, response };
  } catch (error) {
    page.close();
    return { ...sent, failure: error.message };
  } finally {
    unfinished.delete(page.id);
  }
}

async function send(wanted) {
  if (unfinished.size >= MAX_UNFINISHED) throw new Error(`nothing was sent, because ${MAX_UNFINISHED} earlier requests still wait for an answer or an approval; try again later`);
  const shown = senders.originOf((await live.ensureTab()).page.url());
  const sender = pageHeaders.senderTo(senders.originOf(wanted.request.url), shown);
  // Before the action begins, which would take the page for a tab that it has opened.
  const page = await takePage(sender.from);
  return runAction({ afterCrash: true }, () => sendFrom(page, sender, wanted)).catch(error => {
    page.close();
    throw error;
  });
}

module.exports = { methods: { send } };
