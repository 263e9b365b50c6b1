// The line to the server. Once it has dropped, anyone may be listening on the port, so neither the
// token nor any input is sent until the server has proved that it is the same.
const SILENCE_MILLIS = 10_000;
const UPLOAD_MILLIS = 300_000;
const outbox = [];
let visitor = JSON.parse(sessionStorage.getItem(location.pathname));
let line;
let sending = false;

// No retry can mend this.
class Final extends Error {}
// Another viewer is admitted, and still there.
class InUse extends Error {}
const impostor = () => new Final('Another program now answers at this address. Close this page, and run the command again.');

const sleep = millis => new Promise(wake => setTimeout(wake, millis));
const bytes = text => new TextEncoder().encode(text);

const post = (route, body, { headers, signal = AbortSignal.timeout(SILENCE_MILLIS) } = {}) =>
  fetch(route, { method: 'POST', redirect: 'error', headers, signal, body: JSON.stringify(body) });

async function answerOf(reply) {
  if (reply.status === 403) throw new InUse();
  if (reply.status === 410) throw new Final(await reply.json());
  if (reply.status === 429) throw new Final('This link has been opened too often. Run the command again for a new one.');
  return reply.json();
}

async function greet() {
  visitor = await answerOf(await post('hello'));
  sessionStorage.setItem(location.pathname, JSON.stringify(visitor));
}

async function demandProof() {
  const nonce = crypto.randomUUID();
  const reply = await post('prove', `${visitor.code} ${nonce}`);
  const key = await crypto.subtle.importKey('raw', bytes(visitor.mark), { name: 'HMAC', hash: 'SHA-256' }, false, ['sign']);
  const proof = new Uint8Array(await crypto.subtle.sign('HMAC', key, bytes(nonce)));
  if ((await reply.text()) !== JSON.stringify(btoa(String.fromCharCode(...proof)))) throw impostor();
}

async function call(route, body, millis = SILENCE_MILLIS) {
  const signal = AbortSignal.any([line.signal, AbortSignal.timeout(millis)]);
  const reply = await post(route, body, { headers: { 'X-Viewer': visitor.token }, signal });
  if (reply.headers.get('X-Mark') !== visitor.mark) throw impostor();
  return answerOf(reply);
}

// Input is never kept for later: by then it could land on another page.
export async function send(event) {
  if (!line || line.signal.aborted) return;
  if (event.type === 'mouseMoved' && outbox.at(-1)?.type === 'mouseMoved') outbox.pop();
  outbox.push(event);
  if (sending) return;
  sending = true;
  while (outbox.length) {
    const events = outbox.splice(0);
    const own = line;
    await call('input', events, events.some(each => each.files) ? UPLOAD_MILLIS : undefined).catch(error => own.abort(error));
  }
  sending = false;
}

async function follow(listener) {
  if (!visitor) await greet();
  await demandProof();
  line = new AbortController();
  for (let since = 0; ; ) {
    const news = await call('next', since);
    if (!news) {
      listener.code(visitor.code);
      since = 0;
    } else if (news.parts.done) {
      throw new Final(news.parts.done);
    } else {
      listener.update(news.parts);
      since = news.version;
    }
  }
}

// Runs until there is nothing left to connect to, and returns why.
export async function connect(listener) {
  for (;;) {
    const error = await follow(listener).catch(thrown => thrown);
    line?.abort();
    outbox.length = 0;
    if (error instanceof Final) return error.message;
    if (error instanceof InUse) listener.inUse();
    else listener.lost();
    await sleep(1000);
  }
}
