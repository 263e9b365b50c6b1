// Bounds what is kept of a tab's console, requests and dialogs. Text is kept whole or not at all,
// because the gate cannot mask a part of a secret.
'use strict';
const { keepConsoleAsText, onLaunch, release, requestLog } = require('./playwright');

const MAX_MESSAGE_CHARS = 20_000;
const MAX_REQUESTS = 2000;
const MAX_REQUEST_BYTES = 16 << 20;
const MAX_CHOOSERS = 10;

const lostMessages = new WeakMap();
// For each request that has ended, the ledger that counts it.
const ledgers = new WeakMap();

const fit = text =>
  text?.length > MAX_MESSAGE_CHARS ? `[dropped: ${text.length} characters, and the limit is ${MAX_MESSAGE_CHARS}]` : text;

// Playwright would ask the page to describe each element that is logged. Chromium has named it already.
onLaunch(devtools =>
  devtools.listen((session, method, params) => {
    if (method !== 'Runtime.consoleAPICalled') return;
    params.args = params.args.map(arg => (arg.subtype === 'node' ? { type: 'string', value: arg.description } : arg));
  }));

const sizeOf = request =>
  request.url().length +
  (request.postDataBuffer()?.length ?? 0) +
  JSON.stringify([request.headers(), request.existingResponse()?.headers()]).length;

// Returns a function that counts bytes against a request, and drops the oldest requests that pass a limit.
function newLedger(onDrop) {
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
      Promise.resolve(oldest.cookiesRead).then(() => release(oldest));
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
  const log = requestLog(tab);
  lostMessages.set(tab, keepConsoleAsText(page, fit));
  page.on('request', () => log.length > MAX_REQUESTS && log.shift());
  // The number stays in the log, so that no later request takes it.
  const blank = request => log.includes(request) && (log[log.indexOf(request)] = { number: request.number, dropped: true });
  countEnded(page, newLedger(blank), () => true);
  page.on('dialogclosed', release);
  page.on('filechooser', () => {
    const choosers = tab.modalStates().filter(state => state.type === 'fileChooser');
    if (choosers.length > MAX_CHOOSERS) tab.clearModalState(choosers[0]);
  });
}

const requestsOf = tab => requestLog(tab).filter(request => !request.dropped);

module.exports = {
  fit,
  follow,
  followWorkers: context => countEnded(context, newLedger(() => {}), request => request.serviceWorker()),
  countBody: (request, body) => ledgers.get(request)?.(request, body.length),
  requestsOf,
  dropped: tab => ({
    messages: lostMessages.get(tab).count,
    requests: Math.max(0, (requestLog(tab).at(-1)?.number ?? 0) - requestsOf(tab).length),
  }),
};
