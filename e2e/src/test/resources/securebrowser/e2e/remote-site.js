// The benchmark's site off loopback. It prints its certificate on one line, and ends with its input.
'use strict';
const { randomUUID, X509Certificate } = require('node:crypto');
const http2 = require('node:http2');
const { text } = require('node:stream/consumers');

const { ADDRESS, PASSWORD, PEM } = process.env;
const session = `sid=${randomUUID()}`;
const FORM = '<form method=post action=/session><input name=user><input name=pass type=password><button>OK</button></form>';
const HOME = '<title>Home</title><h1>Welcome</h1><a href=/logout>Sign out</a>';
const PARTS = {
  js: ['text/javascript', 'void 0'],
  css: ['text/css', 'p { margin: 1px }'],
  svg: ['image/svg+xml', '<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>'],
};

// Every other address has a query, which makes the gate look at it.
function part(i) {
  const url = type => `/part/${i}.${type}${i % 2 ? '?v=1' : ''}`;
  if (i < 15) return `<link rel=stylesheet href=${url('css')}>`;
  return i < 50 ? `<script defer src=${url('js')}></script>` : `<img alt="" src=${url('svg')}>`;
}
const COUNT = `<script>let n = 0; document.addEventListener('load', () => (document.title = 'Loaded ' + ++n), true)</script>`;
const MANY = COUNT + Array.from({ length: 150 }, (_, i) => part(i)).join('') + '<h1>Many</h1>';

async function answer(request, reply) {
  const path = request.url.split('?')[0];
  const send = (type, body) => reply.writeHead(200, { 'content-type': type, 'cache-control': 'no-store' }).end(body);
  if (path === '/session' && new URLSearchParams(await text(request)).get('pass') === PASSWORD) {
    return reply.writeHead(303, { location: '/', 'set-cookie': `${session}; Path=/; HttpOnly; Secure` }).end();
  }
  if (!request.headers.cookie?.includes(session)) return send('text/html', FORM);
  return send(...(PARTS[path.split('.')[1]] ?? ['text/html', path === '/many' ? MANY : HOME]));
}

http2
  .createSecureServer({ key: PEM, cert: PEM, allowHTTP1: true }, answer)
  .listen(443, ADDRESS, () => console.log(new X509Certificate(PEM).toString().replaceAll('\n', '\\n')));
process.stdin.on('end', () => process.exit()).resume();
