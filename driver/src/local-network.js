// The browser's half of the relay's LocalNetwork, which decides; this says who sends each request.
// The sign-in's Node loads this file too, so both browsers have the same protection.
'use strict';
const { once } = require('node:events');
const net = require('node:net');
const readline = require('node:readline');
const cookies = require('./cookies');
const devtools = require('./devtools');
const scripted = require('./scripted');
const senders = require('./senders');
const sockets = require('./sockets');

const MAX_REMEMBERED = 10_000;
const nothing = () => {};
const wordFor = origin => origin ?? 'unknown';
let permits = async () => true;
let heldElsewhere = false;

// Both ends ask with "?ID WORD..." and answer with "=ID WORD...". Returns the function that asks.
async function openLine(port, answers) {
  const socket = net.connect({ host: '127.0.0.1', port, noDelay: true });
  await once(socket.on('error', nothing), 'connect');
  const waiting = new Map();
  let count = 0;
  const say = (...words) => socket.write(words.join(' ') + '\n');
  readline.createInterface({ input: socket.unref() }).on('error', nothing).on('line', line => {
    const [id, word, ...rest] = line.slice(1).split(' ');
    // An error here would end every session. Without its line, this one gets no further permission.
    if (!(line.startsWith('?') ? Object.hasOwn(answers, word) : waiting.has(id))) return socket.destroy();
    if (line.startsWith('?')) return answers[word](...rest).then(words => say('=' + id, ...words), () => say('=' + id));
    waiting.get(id)(word === 'yes');
    waiting.delete(id);
  });
  return (...words) => new Promise(resolve => {
    waiting.set(String(++count), resolve);
    say('?' + count, ...words);
  });
}

// A host keeps its kind of address while the relay runs, so a yes holds for good.
function remembering(ask) {
  const granted = new Set();
  return async (...words) => {
    const question = words.join(' ');
    if (granted.has(question)) return true;
    if (!(await ask(...words))) return false;
    if (granted.size < MAX_REMEMBERED) granted.add(question);
    return true;
  };
}

async function permitted(ask, paused) {
  const to = senders.originOf(paused.request.url);
  if (!to || (await ask('public', to))) return true;
  const from = await senders.ofPaused(paused);
  return !from.length || ask('may', to, ...new Set(from.map(wordFor)));
}

// Holds each request of every page that loads from now on, until the relay permits it.
async function guardNewPages(ask) {
  permits = paused => permitted(ask, paused);
  if (heldElsewhere) return;
  const judge = async (paused, command) => {
    const { requestId } = paused;
    if (await permits(paused)) await command('Fetch.continueRequest', { requestId });
    else await command('Fetch.failRequest', { requestId, errorReason: 'ConnectionFailed' });
  };
  await devtools.hold('judging', [{ urlPattern: '*' }], (paused, command) => judge(paused, command).catch(nothing));
}

// The relay ends the line when the session ends.
async function connect(port) {
  let guarding;
  const ask = remembering(await openLine(port, {
    async guard() {
      await (guarding ??= guardNewPages(ask));
      return ['yes'];
    },
    async loading(origin) {
      // Once this is answered, every event from before the connection has arrived.
      await devtools.send('', 'Browser.getVersion');
      return [senders.isLoadingInTab(origin) ? 'yes' : 'no'];
    },
    apart: async origin => [(await cookies.areKeptFrom(origin)) ? 'yes' : 'no'],
    own: async (origin, kind) => [(await scripted.isPagesOwn(origin, kind)) ? 'yes' : 'no'],
    'socket-targets': sockets.targets,
    sockets: async origin => [...new Set((await senders.ofSockets(origin)).map(wordFor))],
  }));
}

module.exports = {
  connect,
  // For traffic.js, which holds every request anyway. It asks last, since the relay looks a host's name up,
  // and that would tell the name's server of a request which the gate may refuse.
  takeOver: () => (heldElsewhere = true),
  permits: paused => permits(paused),
};
