// The request log, and what passes by on the network that the gate must hear of.
'use strict';
const { setTimeout: sleep } = require('node:timers/promises');
const settle = require('./settle');

const MAX_LOG = 2000;
const MAX_EVENTS = 1000;
const READS = ['GET', 'HEAD', 'OPTIONS'];
const events = [];
const reading = new Set();
let logged = 0;

const report = event => events.length < MAX_EVENTS && events.push(event);
const currentTab = () => require('./browser').live.server.ensureTab();

function follow(tab) {
  settle.follow(tab.page);
  tab.page.on('websocket', socket => report({ kind: 'socket', url: socket.url() }));
  tab.page.on('requestfailed', request => report({ kind: 'failed', url: request.url() }));
  tab.page.on('request', request => {
    request.number = (tab._requests.at(-2)?.number ?? 0) + 1;
    request.serial = ++logged;
    if (tab._requests.length > MAX_LOG) tab._requests.shift();
    const value = request.headers().authorization;
    if (value) report({ kind: 'authorization', url: request.frame().url(), value }); // Whose token, not where it goes.
  });
  // A cookie can be set and replaced between two calls, and still be on the page.
  tab.page.on('response', async response => {
    if (!['document', 'xhr', 'fetch'].includes(response.request().resourceType())) return;
    const cookies = response.headerValues('set-cookie').catch(() => []);
    reading.add(cookies);
    for (const value of await cookies) report({ kind: 'cookie', url: response.url(), value });
    reading.delete(cookies);
  });
}

async function takeEvents() {
  if (reading.size) await Promise.race([Promise.all(reading), sleep(100)]);
  reading.clear();
  return events.splice(0);
}

// On the browser itself, so that it holds for every tab, frame and worker.
async function refuseWrites(browser, exceptions) {
  const session = await browser.newBrowserCDPSession();
  session.on('Fetch.requestPaused', ({ requestId, request: { method, url } }) => {
    const { origin, pathname } = new URL(url);
    const matches = rule =>
      rule.method === method &&
      rule.origin === origin &&
      (rule.path.endsWith('*') ? pathname.startsWith(rule.path.slice(0, -1)) : pathname === rule.path);
    if (READS.includes(method) || exceptions.some(matches)) return session.send('Fetch.continueRequest', { requestId });
    report({ kind: 'write', url, value: method });
    return session.send('Fetch.failRequest', { requestId, errorReason: 'BlockedByClient' });
  });
  await session.send('Fetch.enable', { patterns: [{ urlPattern: '*' }] });
}

const summary = request => ({
  index: request.number ?? 0,
  serial: request.serial,
  method: request.method(),
  url: request.url(),
  type: request.resourceType(),
  status: request.existingResponse()?.status(),
  statusText: request.existingResponse()?.statusText(),
  failure: request.failure()?.errorText,
  textual: /^$|^text\/|json|xml|script|urlencoded|graphql/i.test(request.existingResponse()?.headers()['content-type'] ?? ''),
});

async function request({ index, withBody }) {
  const found = (await currentTab())._requests.find(request => request.number === index);
  if (!found) return null;
  const response = found.existingResponse();
  const files = require('./files');
  const body = withBody ? await response?.body().catch(() => undefined) : undefined;
  const file = body && files.newPath('response');
  if (file) require('node:fs').writeFileSync(file, body);
  return {
    ...summary(found),
    requestHeaders: found.headers(),
    responseHeaders: response?.headers(),
    requestBody: found.postData(),
    responseBody: file && files.offer(file),
  };
}

const requests = async () => (await currentTab())._requests.map(summary);

module.exports = { follow, takeEvents, refuseWrites, methods: { requests, request } };
