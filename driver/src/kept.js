// Bounds what is kept of a tab's console and requests. Text is kept whole or not at all,
// because the gate cannot mask a part of a secret.
'use strict';
const { keepConsoleAsText, release } = require('./playwright');
const devtools = require('./devtools');

const MAX_MESSAGE_CHARS = 20_000;
const MAX_REQUESTS = 2000;
const MAX_REQUEST_BYTES = 16 << 20;
// Each level of the console's tool adds these types of message to those of the one before. All other types are `info`.
const LEVELS = { error: /^(error|assert)$/, warning: /^warning$/, info: /^$/, debug: /^(debug|clear|trace|profile.*|.*Group.*)$/ };

// For each request that has ended, the ledger that counts it.
const ledgers = new WeakMap();

const fit = text =>
  text?.length > MAX_MESSAGE_CHARS ? `[dropped: ${text.length} characters, and the limit is ${MAX_MESSAGE_CHARS}]` : text;

// Playwright would ask the page to describe each element that is logged. Chromium has named it already.
devtools.listen((session, method, params) => {
  if (method !== 'Runtime.consoleAPICalled') return;
  params.args = params.args.map(arg => (arg.subtype === 'node' ? { type: 'string', value: arg.description } : arg));
});

const sizeOf = request =>
  request.url().length +
  (request.postDataBuffer()?.length ?? 0) +
  JSON.stringify([request.headers(), request.existingResponse()?.headers()]).length;

// Returns a function that counts bytes against a request, and drops the oldest requests that pass a limit.
function newLedger(onDrop, page) {
  const sizes = new Map();
  let total = 0;
  return (request, bytes) => {
    sizes.set(request, (sizes.get(request) ?? 0) + bytes);
    total += bytes;
    for (const [oldest, size] of sizes) {
      if (sizes.size <= MAX_REQUESTS && total <= MAX_REQUEST_BYTES) break;
      sizes.delete(oldest);
      total -= size;
      onDrop(oldest);
      Promise.resolve(oldest.cookiesRead).then(() => release(oldest, page));
    }
  };
}

function countEnded(emitter, ledger, wanted) {
  for (const event of ['requestfinished', 'requestfailed']) {
    emitter.on(event, request => {
      if (!wanted(request)) return;
      ledgers.set(request, ledger);
      ledger(request, sizeOf(request));
    });
  }
}

function follow(tab) {
  const { page } = tab;
  tab.logged = keepConsoleAsText(page, fit);
  page.on('request', () => tab.requests.length > MAX_REQUESTS && tab.requests.shift());
  // The number stays in the log, so that no later request takes it.
  const blank = request => tab.requests.includes(request) && (tab.requests[tab.requests.indexOf(request)] = { number: request.number, dropped: true });
  countEnded(page, newLedger(blank, page), () => true);
}

const requestsOf = tab => tab.requests.filter(request => !request.dropped);

// The console since the page loaded, or with `all` since the tab opened, down to a level.
async function consoleText(tab, level, all) {
  const read = filter => Promise.all([tab.page.consoleMessages({ filter }), tab.page.pageErrors({ filter })]);
  const [recent, whole] = await Promise.all([read('since-navigation'), read('all')]);
  tab.lostMessages = Math.max(0, tab.logged.count - whole.flat().length);
  const names = Object.keys(LEVELS);
  const levelOf = message => names.find(name => LEVELS[name].test(message.type())) ?? 'info';
  const [messages, errors] = all ? whole : recent;
  const lines = messages
    .filter(message => names.indexOf(levelOf(message)) <= names.indexOf(level))
    .map(message => `[${message.type().toUpperCase()}] ${message.text()} @ ${message.location().url}:${message.location().lineNumber}`)
    .concat(errors.map(error => error.stack || error.message));
  const total = recent.flat().length;
  const counted = type => recent[0].filter(message => message.type() === type).length;
  const shown = lines.length === total ? [] : [`Shown at the level ${level}: ${lines.length}`];
  return [`Since the page loaded: ${total} in all, ${counted('error') + recent[1].length} as errors, ${counted('warning')} as warnings`, ...shown, '', ...lines].join('\n');
}

async function clear(tab) {
  tab.requests = [];
  await Promise.all([tab.page.clearConsoleMessages(), tab.page.clearPageErrors()]);
  tab.logged.count = 0;
}

module.exports = {
  fit,
  follow,
  followWorkers: context => countEnded(context, newLedger(() => {}), request => request.serviceWorker()),
  countBody: (request, body) => ledgers.get(request)?.(request, body.length),
  requestsOf,
  consoleText,
  clear,
  dropped: tab => ({
    messages: tab.lostMessages ?? 0,
    requests: Math.max(0, (tab.requests.at(-1)?.number ?? 0) - requestsOf(tab).length),
  }),
};
