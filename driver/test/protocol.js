// node protocol.js INSTALL CHROMIUM
// What the driver reports of Authorization headers and cookies, asked for as the gate asks.
'use strict';
const assert = require('node:assert/strict');
const { spawn } = require('node:child_process');
const { once } = require('node:events');
const http = require('node:http');
const path = require('node:path');
const readline = require('node:readline');
const { after, before, test } = require('node:test');

const [install, executable] = process.argv.slice(2);
const waiting = new Map();
let driver;

// /?TEXT is a page with that text, /script?TEXT a script, and /cookie?TEXT sets a cookie.
const server = http.createServer((request, response) => {
  const { pathname, search } = new URL(request.url, 'http://localhost');
  const text = decodeURIComponent(search.slice(1));
  if (pathname === '/cookie') response.setHeader('Set-Cookie', text);
  response.setHeader('Content-Type', pathname === '/script' ? 'text/javascript' : 'text/html').end(text);
});
const originOf = name => `http://${name.toLowerCase()}.localhost:${server.address().port}`;

function call(method, params) {
  const id = waiting.size;
  driver.stdin.write(JSON.stringify({ id, method, params }) + '\n');
  return new Promise((resolve, reject) =>
    waiting.set(id, ({ result, error }) => (error ? reject(new Error(error)) : resolve(result))));
}
const open = name => call('tool', { name: 'browser_navigate', args: { url: originOf(name) } });
const run = (script, argument) =>
  call('tool', { name: 'browser_evaluate', args: { function: `() => (${script})(${JSON.stringify(argument)})` } });
const observe = () => call('observe', { origins: [], databases: [], settle: true });

// Each runs in a page, and has `send` evaluated somewhere else. That script reports back when it is done.
const SENDERS = {
  page: send => eval(send),
  blank: send => document.body.appendChild(document.createElement('iframe')).contentWindow.eval(send),
  popup: send => window.open().eval(send),
  srcdoc: send => (document.body.appendChild(document.createElement('iframe')).srcdoc = `<script>${send}</script>`),
  blob: send => (document.body.appendChild(document.createElement('iframe')).src =
    URL.createObjectURL(new Blob([`<script>${send}</script>`], { type: 'text/html' }))),
  worker: send => new Worker(URL.createObjectURL(new Blob([send]))),
  shared: send => new SharedWorker('/script?' + encodeURIComponent(send)),
  service: send => navigator.serviceWorker.register('/script?' + encodeURIComponent(send)),
};

function sendFrom(sender, name) {
  const send = `fetch('${originOf(name)}/cookie?c=${name}', {headers: {authorization: 'Bearer ${name}'}})
    .then(() => new BroadcastChannel('sent').postMessage(0))`;
  return run(`send => new Promise(done => {
    (window.channel = new BroadcastChannel('sent')).onmessage = () => done();
    window.kept = (${SENDERS[sender]})(send);
  })`, send);
}

before(async () => {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  driver = spawn(process.execPath, [path.join(install, 'server/server.js')], { stdio: ['pipe', 'pipe', 'inherit'] });
  readline.createInterface({ input: driver.stdout }).on('line', line => waiting.get(JSON.parse(line).id)(JSON.parse(line)));
  await call('start', {
    executable,
    sandbox: false,
    flags: ['--no-proxy-server', '--host-resolver-rules=MAP *.localhost 127.0.0.1, MAP * ~NOTFOUND'],
    context: {},
    initScripts: [],
    maxTabs: 5,
    timeouts: { action: 5000, navigation: 30_000 },
    siteOrigins: [originOf('site')],
  });
});
after(() => {
  driver.stdin.end();
  server.close().closeAllConnections();
});

for (const sender of Object.keys(SENDERS)) {
  test(`a header from ${sender} counts for its origin`, async () => {
    await open(sender);
    assert.ok(!(await call('authorized')).includes(originOf(sender)));
    await sendFrom(sender, sender);
    const { authorized, events } = await observe();
    assert.ok(authorized.includes(originOf(sender)));
    assert.deepEqual(
      events.filter(event => event.kind === 'authorization'),
      [{ kind: 'authorization', url: originOf(sender) + '/', value: 'Bearer ' + sender }]);
  });
}

test('a shared worker that has ended starts again', async () => {
  for (let round = 0; round < 2; round++) {
    await open('again');
    await sendFrom('shared', 'again');
    await open('page');
    await run(() => new Promise(end => setTimeout(end, 500)));
  }
});

test('the list is cumulative, and is given under a dialog', async () => {
  await run(() => alert('open'));
  assert.ok((await observe()).modal);
  assert.ok((await call('authorized')).includes(originOf('worker')));
  await call('tool', { name: 'browser_handle_dialog', args: { accept: true } });
});

test('no flood displaces what a site did', () => {
  const events = require(path.join(install, 'server/events.js'));
  const site = 'https://site.example';
  const flood = () => {
    for (let i = 0; i < 5000; i++) {
      events.reportAuthorization(`https://${i}.example`, 'Bearer ' + i);
      events.report({ kind: 'cookie', url: `https://${i}.example/`, value: 'c=' + i });
      events.report({ kind: 'failed', url: `${site}/${i}` });
    }
  };
  events.reserveFor([site]);
  flood();
  events.reportAuthorization(site, 'Bearer canary');
  events.report({ kind: 'cookie', url: site + '/', value: 'c=canary' });
  flood();
  const taken = events.take();
  assert.deepEqual(taken.filter(event => event.value?.endsWith('canary')).map(event => event.kind), ['authorization', 'cookie']);
  assert.equal(taken.length, 3002);
  assert.ok(events.authorized().includes(site));
  assert.equal(events.authorized().length, 101);
});
