// node hub.js INSTALL CHROMIUM
// What keeps contexts apart below the driver's protocol, where no gate can make the case.
'use strict';
const assert = require('node:assert/strict');
const { once } = require('node:events');
const http = require('node:http');
const path = require('node:path');
const { after, before, test } = require('node:test');

const [install, executablePath] = process.argv.slice(2);
const core = require(path.join(install, 'driver/package/lib/coreBundle'));
const { chromium, countObjectsByContext } = require(path.join(install, 'server/playwright'));
const hub = require(path.join(install, 'server/hub'));

const visits = [];
const server = http.createServer((request, response) => (visits.push(request.url), response.end('a page')));
let browser;

before(async () => {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  countObjectsByContext();
  browser = await chromium.launch({ executablePath, args: ['--no-proxy-server', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'] });
});
after(async () => {
  await browser.close();
  server.close().closeAllConnections();
});

test("one context's frames push out only its own", async t => {
  core.server.setMaxDispatchersForTest(10);
  t.after(() => core.server.setMaxDispatchersForTest(undefined));
  async function firstOf(frames) {
    const page = await browser.newPage();
    await page.setContent('<iframe></iframe>'.repeat(frames));
    return page.frames()[1];
  }
  const quiet = await firstOf(1);
  const crowded = await firstOf(12);
  await assert.rejects(crowded.evaluate('1'), /collected/);
  assert.equal(await quiet.evaluate('1'), 1);
});

test('a request that no session has announced is refused', async () => {
  const member = hub.join(assert.fail);
  await member.hold('judging', [{ urlPattern: '*' }], ({ requestId }, command) => command('Fetch.continueRequest', { requestId }));
  const [known, unknown] = await Promise.all([browser.newContext(), browser.newContext()]);
  member.claim(known);
  const visit = async (context, where) => (await context.newPage()).goto(`http://127.0.0.1:${server.address().port}${where}`, { timeout: 0 });
  await Promise.all([visit(known, '/known'), assert.rejects(visit(unknown, '/canary'), /ERR_BLOCKED_BY_CLIENT/)]);
  assert.deepEqual(visits.filter(where => where !== '/favicon.ico'), ['/known']);
});
