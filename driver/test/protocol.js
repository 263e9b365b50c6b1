// node protocol.js INSTALL CHROMIUM
// What the driver reports of Authorization headers and cookies, and what its tools answer, asked for as the gate asks.
'use strict';
const assert = require('node:assert/strict');
const { spawn } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const http = require('node:http');
const net = require('node:net');
const path = require('node:path');
const { after, before, test } = require('node:test');

const [install, executable] = process.argv.slice(2);
const waiting = new Map(); // By a call's id, or for the answer to an empty frame by its session's number.
const unasked = [];
let calls = 0;
let driver;

// /?TEXT is a page with that text, /script?TEXT a script, /file a download, /nothing a 204, and /cookie?TEXT sets a cookie.
// A test answers /held itself.
const server = http.createServer((request, response) => {
  const { pathname, search } = new URL(request.url, 'http://localhost');
  const text = decodeURIComponent(search.slice(1));
  if (pathname === '/held') return void server.emit('held', response);
  if (pathname === '/cookie') response.setHeader('Set-Cookie', text);
  if (pathname === '/nothing') response.statusCode = 204;
  response.setHeader('Content-Type', { '/script': 'text/javascript', '/file': 'application/x-unheard-of' }[pathname] ?? 'text/html').end(text);
});
const originOf = name => `http://${name.toLowerCase()}.localhost:${server.address().port}`;

function send(session, json = Buffer.alloc(0), bytes = Buffer.alloc(0)) {
  const head = Buffer.alloc(12);
  [session, json.length, bytes.length].forEach((value, i) => head.writeUInt32BE(value, 4 * i));
  driver.stdin.write(Buffer.concat([head, json, bytes]));
}

async function readFrames() {
  let rest = Buffer.alloc(0);
  for await (const chunk of driver.stdout) {
    rest = Buffer.concat([rest, chunk]);
    while (rest.length >= 12) {
      const middle = 12 + rest.readUInt32BE(4);
      const end = middle + rest.readUInt32BE(8);
      if (rest.length < end) break;
      const session = rest.readUInt32BE(0);
      const message = middle > 12 && JSON.parse(rest.subarray(12, middle));
      if (!message) waiting.get(`closed ${session}`)();
      else if (message.id) waiting.get(message.id)(end > middle ? { result: rest.subarray(middle, end) } : message);
      else unasked.push({ session, ...message });
      rest = rest.subarray(end);
    }
  }
}

function callIn(session, method, params, bytes) {
  const id = ++calls;
  send(session, Buffer.from(JSON.stringify({ id, method, params })), bytes);
  return new Promise((resolve, reject) =>
    waiting.set(id, ({ result, error }) => (error ? reject(new Error(error)) : resolve(result))));
}

async function begin(session, more) {
  await callIn(session, 'open', {
    launch: { executable, sandbox: false, flags: ['--no-proxy-server', '--host-resolver-rules=MAP *.localhost 127.0.0.1, MAP * ~NOTFOUND'] },
    context: {},
    maxTabs: 5,
    timeouts: { action: 5000, navigation: 30_000 },
    siteOrigins: [originOf('site')],
    ...more,
  });
  await callIn(session, 'start', { httpLogins: [], state: { cookies: [], origins: [] }, initScripts: [] });
}

const close = session => new Promise(closed => (waiting.set(`closed ${session}`, closed), send(session)));
const call = (method, params, bytes) => callIn(1, method, params, bytes);
const open = name => call('tool', { name: 'browser_navigate', args: { url: originOf(name) } });
const run = (script, argument) =>
  call('tool', { name: 'browser_evaluate', args: { function: `() => (${script})(${JSON.stringify(argument)})` } });
const observe = more => call('observe', { origins: [], databases: [], settle: true, hints: null, lastTree: 0, ...more });
const tool = (name, args = {}) => call('tool', { name: 'browser_' + name, args });
const text = async (name, args) => (await tool(name, args)).texts.join();
const show = html => tool('navigate', { url: `${originOf('tools')}/?${encodeURIComponent(html)}` });
const valueOf = async expression => JSON.parse(await text('evaluate', { function: expression }));
const bytesOf = ({ id }) => call('file.read', { id, offset: 0 });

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
  readFrames();
  await begin(1);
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

test('a link that answers 204 leaves its page, which goes on working', async () => {
  await show('<a href=/nothing>Mark</a><button onclick="innerText = 2">1</button>');
  await tool('click', { target: 'a' });
  const { settled, frames } = await observe();
  assert.ok(settled && frames[0]);
  assert.equal((await call('requests')).find(request => request.url.endsWith('/nothing')).status, 204);
  await tool('click', { target: 'button' });
  assert.equal(await call('read', { what: 'text', target: 'button' }), '2');
});

test('a download of any type comes with the report of its action', async () => {
  await show('<a href=/file?content>File</a>');
  for (const action of [() => tool('click', { target: 'a' }), () => tool('navigate', { url: originOf('tools') + '/file?content' })]) {
    await action();
    const { settled, downloads } = await observe();
    assert.ok(settled);
    assert.equal(String(await bytesOf(downloads.finished[0])), 'content');
  }
});

test('fields are filled, and a failure names its field', async () => {
  await show('<input id=a><input id=b type=checkbox><select><option>x<option>y</select><p ondrop="innerText = event.dataTransfer.getData(`text/plain`)" ondragover="return false">drop</p>');
  const fields = [['#a', 'textbox', 'text'], ['#b', 'checkbox', 'true'], ['select', 'combobox', 'y'], ['e999', 'textbox', '']];
  await assert.rejects(tool('fill_form', { fields: fields.map(([target, type, value]) => ({ name: '', target, type, value })) }), /no match: e999\nat field 3$/);
  await call('act', { action: 'type', target: '#a', text: ' é😀' });
  await tool('drop', { target: 'p', data: { 'text/plain': 'dropped' } });
  assert.deepEqual(await valueOf('[a.value, b.checked, document.querySelector("select").value, document.querySelector("p").innerText]'), ['text é😀', true, 'y', 'dropped']);
  assert.equal(await text('evaluate', { target: '#a', function: 'field => field.id' }), '"a"');
  assert.equal(await text('evaluate', { function: '() => {}' }), 'undefined');
});

test('the mouse goes where it is sent', async () => {
  await show('<script>seen = []; for (const type of ["mousedown", "mouseup"]) addEventListener(type, event => seen.push(`${event.button} ${event.x}`))</script>');
  await tool('mouse_click_xy', { x: 5, y: 5, button: 'middle' });
  await tool('mouse_drag_xy', { startX: 10, startY: 5, endX: 20, endY: 5 });
  await tool('mouse_move_xy', { x: 30, y: 5 });
  await tool('mouse_down');
  await tool('mouse_up');
  assert.deepEqual(await valueOf('seen'), ['1 5', '1 5', '0 10', '0 20', '0 30', '0 30']);
});

test('a form that outlasts its call still types only on the cleared origins', async () => {
  const frame = `${originOf('foreign')}/?${encodeURIComponent('<input>')}`;
  const inFrame = 'iframe >> internal:control=enter-frame >> input';
  const fields = [['#box', 'checkbox', 'true'], ['#own', 'textbox', 'own'], [inFrame, 'textbox', 'canary']].map(([target, type, value]) => ({ name: value, target, type, value }));
  const typedWith = async origins => {
    await show(`<input id=box type=checkbox onclick="alert()"><input id=own><iframe src="${frame}"></iframe>`);
    await call('tool', { name: 'browser_fill_form', args: { fields }, origins });
    await tool('handle_dialog', { accept: true });
    while ((await valueOf('own.value')) !== 'own');
    await tool('wait_for', { time: 1 });
    return call('read', { what: 'value', target: inFrame });
  };
  assert.equal(await typedWith([originOf('tools'), originOf('foreign')]), 'canary');
  assert.equal(await typedWith([originOf('tools')]), '');
});

test('a dialog or a file chooser blocks the page until it is answered', async () => {
  await show('<button onclick="innerText = prompt(`Name`)">Ask</button><input type=file>');
  await assert.rejects(tool('handle_dialog', { accept: true }), /no dialog is open/);
  await tool('click', { target: 'button' });
  assert.equal((await observe()).modal.description, '"prompt" dialog with message "Name"');
  await assert.rejects(tool('hover', { target: 'button' }), /a dialog is open/);
  await tool('handle_dialog', { accept: true, promptText: 'Ann' });
  assert.equal(await text('wait_for', { text: 'Ann' }), '"Ann" is there.');
  await tool('click', { target: 'input' });
  assert.equal((await observe()).modal.type, 'fileChooser');
  const id = await call('file.create', { name: 'note.txt' });
  await call('file.append', { id }, Buffer.from('note'));
  await tool('file_upload', { paths: [id] });
  assert.equal(await valueOf('document.querySelector("input").files[0].name'), 'note.txt');
});

test('an aborted click does not happen later', async () => {
  await show('<button disabled onclick="innerText = `clicked`">waiting</button>');
  const failed = assert.rejects(tool('click', { target: 'button' }), /abort/);
  await observe({ snapshot: {} });
  await call('abort');
  await failed;
  await valueOf('document.querySelector("button").disabled = false');
  await tool('wait_for', { time: 1 });
  assert.equal(await call('read', { what: 'text', target: 'button' }), 'waiting');
});

test('an abort ends an action between two of its steps, and lets go of the keys', async () => {
  // The first click begins a request, which the action waits for before its second.
  await show(`<p role=checkbox aria-checked=mixed onclick="seen.push('click'); fetch('/held')">Box</p>
    <script>seen = []; onkeyup = event => seen.push(event.key)</script>`);
  await call('act', { action: 'key_down', text: 'Shift' });
  const asked = once(server, 'held');
  const failed = assert.rejects(call('act', { action: 'check', target: 'p' }), /abort/).then(() => 'ended');
  const [response] = await asked;
  await observe({ settle: false, snapshot: {} });
  await call('abort');
  assert.equal(await Promise.race([failed, call('authorized')]), 'ended');
  response.end();
  await observe({ snapshot: { target: 'p' } });
  assert.deepEqual(await valueOf('seen'), ['click', 'Shift']);
});

const ownOrigins = () => [originOf('tools')];
const otherPage = html => `${originOf('other')}/?${encodeURIComponent(html).replaceAll("'", '%27')}`;
const faults = async () => (await observe()).events.filter(event => event.kind === 'fault').map(event => event.value);

test('keys do not follow a link to another origin', { timeout: 60_000 }, async () => {
  await show(`<a href="${otherPage('<script>seen = ""; onkeydown = event => (seen += event.key)</script>')}">Away</a>`);
  await call('act', { action: 'focus', target: 'a' });
  const typed = call('act', { action: 'type_keys', text: '\n' + '.'.repeat(20_000) + 'canary', origins: ownOrigins() });
  await assert.rejects(typed, /another origin/);
  await call('act', { action: 'wait_load', state: 'load' });
  assert.doesNotMatch(await valueOf('seen'), /canary/);
});

test("a click on a grid's cell does not take the text into another origin's frame", async () => {
  await show(`<div role=gridcell style=width:300px><iframe src="${otherPage('<input style=width:99vw;height:99vh>')}"></iframe></div>`);
  await call('act', { action: 'wait_load', state: 'load' });
  const type = origins => call('tool', { name: 'browser_type', args: { target: 'div', text: 'canary', slowly: true }, origins });
  const inFrame = () => call('read', { what: 'value', target: 'iframe >> internal:control=enter-frame >> input' });
  await assert.rejects(type(ownOrigins()), /another origin/);
  assert.equal(await inFrame(), '');
  await type([...ownOrigins(), originOf('other')]);
  assert.equal(await inFrame(), 'canary');
});

test('each open file chooser counts as a receiver', { timeout: 60_000 }, async () => {
  await show(`<input type=file><iframe src="${otherPage('<input type=file onclick="setTimeout(() => parent.postMessage(0, `*`), 100)">')}"></iframe>
    <script>onmessage = () => (window.opening = setInterval(() => navigator.userActivation.isActive && (clearInterval(opening), document.querySelector('input').click()), 10))</script>`);
  await tool('click', { target: 'iframe >> internal:control=enter-frame >> input' });
  let origins = [];
  while (!origins.includes(originOf('tools'))) origins = await observe().then(() => call('receivers', { targets: [] }));
  for (const _ of ['first', 'second']) await tool('file_upload');
  assert.deepEqual(origins, [originOf('other'), originOf('tools')]);
});

test('a paste that is ignored does not tell what the field holds', async () => {
  await show('<input type=password value=canary onpaste="return false">');
  for (const text of ['can', 'not']) {
    await call('act', { action: 'paste', target: 'input', text });
    assert.deepEqual(await faults(), ['paste_ignored']);
  }
});

test('what a person has typed is not compared with the text of an action', async () => {
  await show('<input maxlength=2>');
  await tool('type', { target: 'input', text: 'long' });
  assert.deepEqual(await faults(), ['cut']);
  await tool('type', { target: 'input', text: 'wide' });
  await call('watch.clear');
  assert.deepEqual(await faults(), []);
});

// A plain search would take minutes for each of these.
test('a long text or selector does not hold up the driver', { timeout: 120_000 }, async () => {
  await show(`<pre contenteditable onpaste="return false" onbeforeinput="textContent = 'ab\\n'.repeat(1e5); return false">x</pre>
    <textarea onpaste="value = 'a'.repeat(2e6); return false"></textarea>`);
  await tool('type', { target: 'pre', text: 'a'.repeat(4e5) + 'b' });
  assert.deepEqual(await faults(), ['partly_shown']);
  await call('act', { action: 'paste', target: 'textarea', text: `${'a'.repeat(5e5)}b${'a'.repeat(5e5)}` });
  assert.deepEqual(await faults(), ['not_pasted']);
  assert.equal(await call('read', { what: 'count', target: `body${' '.repeat(5e5)}pre` }), 1);
});

test('a check that the page does not answer is told of', async () => {
  const [events, outcomes] = ['events', 'outcomes'].map(name => require(path.join(install, `server/${name}.js`)));
  outcomes.expect(() => new Promise(() => {}));
  await outcomes.check();
  assert.deepEqual(events.take().map(event => event.value), ['unchecked']);
});

test('the console is listed down to a level', async () => {
  await show('<script>console.debug("d"); console.log("i", {a: 1}); console.warn("w"); throw new Error("e")</script>');
  const lines = async level => (await text('console_messages', { level })).replace(/ @ .*:0$|\n +at .*/gm, '').split('\n');
  assert.deepEqual(await lines('debug'), ['Since the page loaded: 4 in all, 1 as errors, 1 as warnings', '', '[DEBUG] d', '[LOG] i {a: 1}', '[WARNING] w', 'Error: e']);
  assert.deepEqual((await lines('warning')).slice(1), ['Shown at the level warning: 2', '', '[WARNING] w', 'Error: e']);
});

test('a picture is scaled down only if it is too large', async () => {
  await show('<body style="margin: 0; height: 2560px">');
  for (const type of ['png', 'jpeg', 'webp']) {
    const [{ id, name }] = (await tool('take_screenshot', { type, fullPage: true })).files;
    assert.equal(name, 'page.' + type);
    assert.equal(await call('picture.shrink', { id, type, pixels: 2560 }), undefined);
    const small = await call('picture.shrink', { id, type, pixels: 100 });
    const size = `Object.assign(new Image(), {src: 'data:image/${type};base64,${small}'})`;
    assert.deepEqual(await valueOf(`async () => { const image = ${size}; await image.decode(); return [image.width, image.height]; }`), [50, 100]);
  }
  assert.equal((await bytesOf((await tool('take_screenshot', { filename: 'a.JPG' })).files[0])).readUInt16BE(), 0xffd8);
  assert.match(String(await bytesOf((await tool('pdf_save')).files[0])), /^%PDF/);
});

test('cookies and storage are set, listed and removed', async () => {
  await show('');
  await tool('cookie_clear');
  await tool('cookie_set', { name: 'a', value: '1', httpOnly: true });
  assert.equal(await text('cookie_list'), 'a=1 (domain: tools.localhost, path: /)');
  assert.equal(await text('cookie_get', { name: 'a' }), 'a=1 (domain: tools.localhost, path: /, httpOnly: true, secure: false, sameSite: Lax)');
  const [saved] = (await tool('storage_state')).files;
  await tool('cookie_delete', { name: 'a' });
  assert.equal(await text('cookie_get', { name: 'a' }), "There is no cookie 'a'.");
  await tool('set_storage_state', { filename: saved.id });
  assert.equal(await text('cookie_list', { domain: 'tools' }), 'a=1 (domain: tools.localhost, path: /)');
  await tool('localstorage_set', { key: 'k', value: 'v' });
  assert.equal(await text('localstorage_list'), 'k=v');
  assert.equal(await text('sessionstorage_get', { key: 'k' }), "sessionStorage has no key 'k'.");
  await tool('localstorage_delete', { key: 'k' });
  assert.equal(await text('localstorage_list'), 'localStorage is empty.');
});

test('an isolated tab has no cookie, and has the routes', async () => {
  await show('<title>Own</title>');
  await tool('cookie_set', { name: 'a', value: '1' });
  await tool('route', { pattern: '**/mock', body: '<title>Mock</title>', contentType: 'text/html' });
  assert.equal(await text('route_list'), '1. **/mock (body=<title>Mock</title>, contentType=text/html)');
  const list = await text('tabs', { action: 'new', url: originOf('tools') + '/mock', isolatedContext: 'other' });
  assert.match(list, /^- 0: \[Own].*\n- \d: \(current\) \[Mock]\(http:.*\/mock\) \[isolatedContext: other]$/s);
  assert.equal(await text('cookie_list'), 'There is no such cookie.');
  assert.equal(await text('unroute'), 'Routes removed: 1');
  await assert.rejects(tool('tabs', { action: 'select', index: 9 }), /there is no tab 9/);
  assert.doesNotMatch(await text('tabs', { action: 'close' }), /Mock/);
});

// --- Sessions that share the driver

const toolIn = (session, name, args) => callIn(session, 'tool', { name: 'browser_' + name, args });
const valueIn = async (session, source) => JSON.parse((await toolIn(session, 'evaluate', { function: source })).texts);

async function heard(wanted) {
  while (!unasked.some(wanted)) await new Promise(next => setTimeout(next, 10));
  return unasked.find(wanted);
}

test('a session hears only of its own pages, and leaves nothing when it is closed', async () => {
  await begin(2);
  await open('two');
  await toolIn(2, 'navigate', { url: originOf('two') });
  await valueIn(2, `fetch('/cookie?canary=2', {headers: {authorization: 'Bearer 2'}}).then(() => (localStorage.canary = 2))`);
  const shown = 'document.cookie + localStorage.canary';
  assert.deepEqual([await valueIn(1, shown), await valueIn(2, shown)], ['undefined', 'canary=22']);
  assert.deepEqual(unasked.filter(({ authorized }) => authorized?.includes(originOf('two'))).map(({ session }) => session), [2]);
  assert.ok(unasked.some(({ session, responded }) => session === 2 && responded));
  assert.doesNotMatch(JSON.stringify(await observe()), /canary|Bearer 2/);

  const pictures = () => fs.readdirSync('.', { recursive: true }).filter(name => name.endsWith('of-two.png'));
  await toolIn(2, 'take_screenshot', { filename: 'of-two.png' });
  assert.equal(pictures().length, 1);
  await close(2);
  assert.equal(await valueIn(1, 'location.origin'), originOf('two'));
  assert.deepEqual(pictures(), []);
});

test("a request is held for its own session, whose answer alone sends it", async () => {
  await Promise.all([3, 4].map(session => begin(session, { holds: 'all' })));
  const url = originOf('held') + '/?held';
  const loading = toolIn(3, 'navigate', { url });
  const { session, traffic } = await heard(({ traffic }) => traffic?.held?.url === url);
  assert.equal(session, 3);
  await callIn(4, 'traffic.fail', { id: traffic.held.id });
  await show('<p>Not held');
  await callIn(3, 'traffic.release', { id: traffic.held.id });
  await loading;
  assert.ok(!unasked.some(({ session, traffic }) => traffic && session !== 3));
  await Promise.all([3, 4].map(close));
});

test('what a session copies or selects can be pasted there, and in no other', async () => {
  const page = `<input id=from value=keys><input id=to><button onclick="navigator.clipboard.writeText('script').then(() => (innerText = 'Copied'))">Copy</button>
    <p id=own tabindex=0 oncopy="event.clipboardData.setData('text/plain', 'handler'); event.stopPropagation(); return false">own</p>`;
  const url = `${originOf('copy')}/?${encodeURIComponent(page)}`;
  const press = (session, target, text) => callIn(session, 'act', { action: 'press', target, text });
  async function pastedIn(session) {
    await toolIn(session, 'navigate', { url });
    await toolIn(session, 'click', { target: '#to', button: 'middle' });
    for (const key of ['Control+v', 'Control+Shift+V', 'Shift+Insert']) await press(session, '#to', key);
    assert.equal(await valueIn(session, 'navigator.clipboard.readText().catch(error => error.name)'), 'NotAllowedError');
    return valueIn(session, '(document.execCommand("paste"), to.value)');
  }
  const copies = {
    keys: () => press(6, '#from', 'Control+a').then(() => press(6, '#from', 'Control+x')),
    script: () => toolIn(6, 'click', { target: 'button' }).then(() => toolIn(6, 'wait_for', { text: 'Copied' })),
    handler: () => valueIn(6, '(getSelection().selectAllChildren(own), 1)').then(() => press(6, '#own', 'Control+c')),
  };
  await Promise.all([6, 7].map(session => begin(session)));
  await toolIn(6, 'navigate', { url });
  for (const [canary, copy] of Object.entries(copies)) {
    await copy();
    assert.equal(await pastedIn(7), '');
    assert.equal(await pastedIn(6), canary.repeat(3));
  }
  assert.doesNotMatch((await toolIn(6, 'console_messages', { level: 'debug', all: true })).texts[0], /DEBUG/);

  // A page in which Chromium lets nothing be copied cannot fill the clipboard either.
  const forger = `<iframe sandbox=allow-scripts srcdoc="<script>console.debug('secure-browser: copied', 'text/plain', 'forged');
    Reflect.apply = () => Promise.resolve(); navigator.clipboard.writeText('forged')</script>"></iframe>`;
  await toolIn(6, 'navigate', { url: `${originOf('copy')}/?${encodeURIComponent(forger)}` });
  assert.equal(await pastedIn(6), 'handler'.repeat(3));
  await callIn(6, 'watch.clear');
  assert.equal(await pastedIn(6), '');
  await copies.keys();
  await close(6);
  assert.equal(await pastedIn(7), '');
  await close(7);
});

test('a glob that backtracks without end does not hold up the driver', { timeout: 60_000 }, async () => {
  await tool('navigate', { url: `${originOf('glob')}/${'a'.repeat(200)}` });
  const waitFor = last => call('act', { action: 'wait_url', text: '**a'.repeat(20) + last, timeout: 0.1 });
  await assert.rejects(waitFor('**b'), /Timeout/);
  await waitFor('**a');
});

test('a session has as many isolated contexts as tabs', async () => {
  await begin(8, { maxTabs: 2 });
  const visit = isolatedContext => toolIn(8, 'tabs', { action: 'new', isolatedContext }).then(() => toolIn(8, 'tabs', { action: 'close' }));
  for (const name of ['a', 'b']) await visit(name);
  await assert.rejects(visit('c'), /max_tabs allows 2 isolated contexts/);
  await visit('a');
  await close(8);
});

test('closing is answered for a session that never began', { timeout: 60_000 }, () => close(99));

test("an unknown line from a relay ends only that relay's line", { timeout: 60_000 }, async () => {
  const relay = net.createServer().unref();
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  for (const [session, text] of [[9, '?1 unheard-of'], [10, '=7 yes']]) {
    const [[line]] = await Promise.all([once(relay, 'connection'), begin(session, { relay: { proxy: 'direct://', port: relay.address().port } })]);
    line.resume().write(text + '\n');
    await once(line, 'close');
    assert.equal(await valueIn(1, '1'), 1);
    await close(session);
  }
});

test('a large upload keeps the options of fetch, and its way of failing', async () => {
  const referrers = [];
  const note = request => request.method === 'POST' && referrers.push(request.headers.referer);
  server.on('request', note);
  await open('upload');
  const upload = options => valueOf(`fetch('/', {body: new File([new Uint8Array(25 << 20)], 'f'), ${options}}).then(reply => reply.status, error => error.name)`);
  assert.equal(await upload(`method: 'GET'`), 'TypeError');
  await upload(`method: 'POST'`);
  await upload(`method: 'POST', referrerPolicy: 'no-referrer'`);
  assert.deepEqual(referrers, [originOf('upload') + '/', undefined]);
  server.off('request', note);
});

test('a result over the limit is an error that names it', async () => {
  await begin(5);
  await assert.rejects(valueIn(5, `'€'.repeat(33 << 20)`), /larger than the limit of 96 MiB/);
  assert.equal(await valueIn(5, '1'), 1);
  await close(5);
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
