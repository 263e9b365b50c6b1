// Sends one request for the agent. It leaves from an empty page of the site's origin, which is no tab, runs no script of
// the site's or the agent's, and bypasses service workers. Chromium holds it for the gate like any other request.
// The answer is taken before it reaches that page, so a redirect is never followed.
'use strict';
const fs = require('node:fs');
const { openUnseenPage } = require('./playwright');
const { sourceOf } = require('./page-scripts');
const { runAction } = require('./targets');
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
const nothing = () => {};

let idle; // The page of the last request, since a new one costs more than most requests.
let unfinished = 0;

async function openPage(origin) {
  const page = Object.assign(await openUnseenPage(live.context), { origin, onResponse: nothing });
  page.listen('Fetch.requestPaused', pause => {
    const { requestId } = pause;
    if (pause.resourceType === 'Document') page.send('Fetch.fulfillRequest', { requestId, ...EMPTY_PAGE }).catch(nothing);
    else if (pause.request.method === 'OPTIONS') page.send('Fetch.continueRequest', { requestId }).catch(nothing);
    else page.onResponse(pause);
  });
  try {
    await page.send('Fetch.enable', { patterns: [{ resourceType: 'Document' }, { requestStage: 'Response' }] });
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

async function saveBody(page, requestId, path, maxBytes) {
  const { stream: handle } = await page.send('Fetch.takeResponseBodyAsStream', { requestId });
  for (let size = 0, piece; !piece?.eof; ) {
    piece = await page.send('IO.read', { handle, size: PIECE });
    const bytes = Buffer.from(piece.data, piece.base64Encoded ? 'base64' : 'utf8');
    if ((size += bytes.length) > maxBytes) throw new Error('too large');
    await fs.promises.appendFile(path, bytes);
  }
  await page.send('IO.close', { handle });
}

async function exchange(page, request, maxBytes) {
  const paused = new Promise(resolve => (page.onResponse = resolve));
  const fetched = page.evaluate(`(${sourceOf('send')})(${JSON.stringify(request)})`);
  const { requestId, responseStatusCode: status, responseHeaders = [], responseErrorReason } = await Promise.race([paused, fetched.then(() => ({}))]);
  if (!status) throw new Error(responseErrorReason ?? 'Failed');
  const headers = {};
  for (const { name, value } of responseHeaders) (headers[name.toLowerCase()] ??= []).push(value);
  const redirects = status >= 300 && status < 400;
  const body = redirects ? undefined : await files.make('response', path => saveBody(page, requestId, path, maxBytes));
  // With the status, which the audit trail takes from here when no request is held.
  await page.send('Fetch.fulfillRequest', { requestId, responseCode: status, responsePhrase: 'Taken', body: '' });
  await fetched;
  return { status, type: headers['content-type']?.at(-1), link: headers.link?.join(', '), location: headers.location?.[0], body };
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

async function sendFrom(page, sender, { url, method, headers, body, maxBytes }) {
  const request = { from: sender.from, url, method, body, withCookies: sender.withCookies, headers: { ...headers, ...sender.headers } };
  const sent = { from: sender.from, credentials: Object.values(sender.headers) };
  unfinished++;
  try {
    const response = await withinTime(page, exchange(page, request, maxBytes));
    idle?.close();
    idle = page;
    return { ...sent, response };
  } catch (error) {
    page.close();
    return { ...sent, failure: error.message };
  } finally {
    unfinished--;
  }
}

async function send(wanted) {
  if (unfinished >= MAX_UNFINISHED) throw new Error(`nothing was sent, because ${MAX_UNFINISHED} earlier requests still wait for an answer or an approval; try again later`);
  const shown = senders.originOf((await live.ensureTab()).page.url());
  const sender = pageHeaders.senderTo(senders.originOf(wanted.url), shown);
  // Before the action begins, which would take the page for a tab that it has opened.
  const page = await takePage(sender.from);
  return runAction({ afterCrash: true }, () => sendFrom(page, sender, wanted)).catch(error => {
    page.close();
    throw error;
  });
}

module.exports = { methods: { send } };
