// The request log, and what passes by on the network that the gate must hear of.
'use strict';
const fs = require('node:fs');
const { setTimeout: sleep } = require('node:timers/promises');
const engine = require('./engine');
const events = require('./events');
const files = require('./files');
const kept = require('./kept');
const live = require('./live');
const openBodies = require('./open-bodies');
const senders = require('./senders');
const settle = require('./settle');

const TOLD = ['document', 'xhr', 'fetch', 'script', 'stylesheet'];
const reading = new Set();
let logged = 0;

const currentLog = async () => kept.requestsOf(await live.ensureTab());
const failureOf = request => (request.failure() ? engine.reword(request.failure().errorText) : undefined);

senders.onRequest((origin, headers) => {
  const name = Object.keys(headers).find(name => name.toLowerCase() === 'authorization');
  if (name) events.reportAuthorization(origin, headers[name]); // Whose token, not where it goes.
});

function follow(tab) {
  settle.follow(tab.page);
  openBodies.follow(tab.page);
  tab.page.on('websocket', socket => events.report({ kind: 'socket', url: socket.url() }));
  const ofTab = event => tab === live.current && events.report({ ...event, ofTab: true });
  tab.page.on('requestfailed', request => {
    events.report({ kind: 'failed', url: request.url() });
    if (TOLD.includes(request.resourceType())) ofTab({ kind: 'unsent', url: request.url(), value: `${request.method()} ${failureOf(request)}` });
  });
  tab.page.on('response', response => {
    const request = response.request();
    const own = request.isNavigationRequest() && !request.frame().parentFrame();
    if (own && !request.redirectedTo()) tab.status = response.status();
    if (response.status() >= 400 && !own && TOLD.includes(request.resourceType())) ofTab({ kind: 'status', url: request.url(), value: `${request.method()} ${response.status()}` });
  });
  tab.page.on('pageerror', ({ name, message }) => ofTab({ kind: 'error', url: '', value: kept.fit(name ? `${name}: ${message}` : message) }));
  tab.page.on('request', request => {
    request.number = (tab.requests.at(-1)?.number ?? 0) + 1;
    request.serial = ++logged;
    tab.requests.push(request);
  });
  // A popup has loaded its first page before it becomes a tab.
  const earlier = request => !request.number && (request.existingResponse() || request.failure());
  tab.page.requests().then(all => tab.requests.unshift(...all.filter(earlier)));
}

// A cookie can be set and replaced between two calls, and still be on the page. The context hears
// of service workers' responses too.
function followCookies(context) {
  kept.followWorkers(context);
  context.on('response', async response => {
    if (!['document', 'xhr', 'fetch'].includes(response.request().resourceType())) return;
    const cookies = response.headerValues('set-cookie').catch(() => []);
    reading.add(cookies);
    response.request().cookiesRead = cookies;
    for (const value of await cookies) events.report({ kind: 'cookie', url: response.url(), value });
    reading.delete(cookies);
  });
}

async function takeEvents() {
  if (reading.size) await Promise.race([Promise.all(reading), sleep(100)]);
  reading.clear();
  for (const request of settle.takeWrites()) {
    const status = request.existingResponse()?.status();
    const toldAsFailed = status >= 400 && TOLD.includes(request.resourceType());
    if (status && !toldAsFailed) events.report({ kind: 'write', url: request.url(), value: `${request.method()} ${status}`, ofTab: true });
  }
  return events.take();
}

const summary = request => ({
  index: request.number ?? 0,
  serial: request.serial,
  method: request.method(),
  url: request.url(),
  type: request.resourceType(),
  status: request.existingResponse()?.status(),
  statusText: request.existingResponse()?.statusText(),
  failure: failureOf(request),
  open: !request.failure() && request.timing().responseEnd < 0,
  textual: /^$|^text\/|json|xml|script|urlencoded|graphql/i.test(request.existingResponse()?.headers()['content-type'] ?? ''),
});

async function request({ index, withBody }) {
  const found = (await currentLog()).find(request => request.number === index);
  if (!found) return null;
  const response = found.existingResponse();
  const part = withBody ? await openBodies.soFar(found) : undefined;
  const body = withBody && !part ? await response?.body().catch(() => undefined) : undefined;
  if (body && !found.bodyCounted) kept.countBody(found, body); // Playwright keeps a body that it has fetched.
  found.bodyCounted ||= !!body;
  return {
    ...summary(found),
    requestHeaders: found.headers(),
    responseHeaders: response?.headers(),
    requestBody: found.postData(),
    responseBody: (part ?? body) && (await files.make('response', file => fs.writeFileSync(file, part ?? body))),
    partial: !!part,
  };
}

const requests = async () => (await currentLog()).map(summary);

module.exports = { follow, followCookies, takeEvents, methods: { requests, request, authorized: events.authorized } };
