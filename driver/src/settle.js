// Waits for what an action set in motion, and for nothing that was going on anyway.
'use strict';
const { setTimeout: sleep } = require('node:timers/promises');
const { evaluateInPage, idOf } = require('./playwright');
const devtools = require('./devtools');
const files = require('./files');
const traffic = require('./traffic');

const CAP = 5000;
const QUIET = 25;
const REDRAW_CAP = 300;
const POLL = 8;
const MAX_WRITES = 20;
const READS = ['GET', 'HEAD', 'OPTIONS'];
const AWAITED = ['document', 'xhr', 'fetch', 'script', 'stylesheet'];

const inFlight = new Map();
const action = { began: 0, lastWork: 0, counts: new Map(), downloadsDue: 0, writes: [] };
const keyOf = request => request.method() + request.url().split('?')[0];

// Playwright tells of a new tab only once its first page has come.
const opening = new Set();
devtools.listen((session, method, params) => {
  if (method === 'Target.attachedToTarget' && params.targetInfo.type === 'page' && params.waitingForDebugger) opening.add(params.targetInfo.targetId);
  if (method === 'Target.detachedFromTarget') opening.delete(params.targetId);
});
const opened = page => opening.delete(idOf(page.mainFrame()));
const isOpening = () => [...opening].some(id => !traffic.holdsLoadOf(id));

function begin() {
  opening.clear();
  action.downloadsDue = 0;
  action.writes = [];
  action.began = action.lastWork = Date.now();
  // Whatever is still open is a poll, and so is its next round.
  action.counts = new Map([...inFlight.keys()].map(request => [keyOf(request), Infinity]));
  for (const request of inFlight.keys()) inFlight.set(request, false);
}

function started(request) {
  // A shared worker's script is never reported as finished. A worker's request has Accept this early, and no Referer.
  const worker = request.resourceType() === 'script' && request.headers().accept && !request.headers().referer;
  const isPoll = action.counts.get(keyOf(request)) === Infinity;
  if (!READS.includes(request.method()) && !isPoll && action.writes.length < MAX_WRITES) action.writes.push(request);
  if (worker || !AWAITED.includes(request.resourceType())) return;
  const count = (action.counts.get(keyOf(request)) ?? 0) + 1;
  if (Date.now() - action.began < 2 * CAP) action.counts.set(keyOf(request), count);
  inFlight.set(request, count < 3 || request.isNavigationRequest());
}

function ended(request) {
  if (inFlight.get(request)) action.lastWork = Date.now();
  inFlight.delete(request);
}

// Chromium drops a tab's load that turns out to be a file, and tells of the download only some time later.
function followDownloads(page) {
  let answered; // A load that has had its response, and has not become the tab's page.
  page.on('response', response => response.ok() && ![204, 205].includes(response.status()) && response.request().isNavigationRequest() && response.frame() === page.mainFrame() && (answered = response.request()));
  page.on('framenavigated', frame => frame === page.mainFrame() && (answered = undefined));
  page.on('requestfailed', request => request === answered && inFlight.get(request) && request.failure().errorText === 'net::ERR_ABORTED' && action.downloadsDue++);
  page.on('download', download => (action.downloadsDue--, files.download(download)));
}

function follow(page) {
  followDownloads(page);
  const abandon = left => [...inFlight.keys()].filter(left).forEach(ended);
  page.on('request', started).on('requestfinished', ended).on('requestfailed', ended);
  page.on('response', response => {
    if (response.headers()['content-type']?.startsWith('text/event-stream')) ended(response.request());
  });
  page.on('close', () => abandon(request => request.frame().page() === page));
  page.on('framedetached', frame => abandon(request => request.frame() === frame));
}

async function activity(page) {
  const ask = `window[Symbol.for('activity')](${action.began})`;
  const ofFrame = frame => Promise.race([evaluateInPage(frame, ask), sleep(CAP)]).catch(() => undefined);
  const [main, ...others] = await Promise.all(page.frames().map(ofFrame));
  const all = [main, ...others].filter(Boolean);
  return {
    busy: all.some(frame => frame.busy),
    changedAt: Math.max(0, ...all.map(frame => frame.changedAt)),
    unread: all.flatMap(frame => frame.unread),
    downloads: all.reduce((sum, frame) => sum + frame.downloads, 0),
  };
}

// Returns false if the page was still working at the cap.
async function wait(tab) {
  const start = (action.lastWork = Date.now());
  while (!tab.page.isClosed() && !tab.modals.length) {
    const { busy, changedAt, unread, downloads } = await activity(tab.page);
    [...inFlight.keys()].filter(request => request.existingResponse() && request.resourceType() === 'fetch' && unread.includes(request.url())).forEach(ended);
    const now = Date.now();
    const loading = [...inFlight].some(([request, awaited]) => awaited && !traffic.waitsForPerson(request));
    if (busy || loading || isOpening() || action.downloadsDue + downloads > 0 || files.downloading(action.began)) action.lastWork = now;
    const idle = now - action.lastWork;
    if (idle >= QUIET && (now - changedAt >= QUIET || idle >= REDRAW_CAP)) break;
    if (Math.abs(now - start) >= CAP) return false; // The clock can be set back.
    await sleep(idle < QUIET ? Math.min(POLL, QUIET - idle) : POLL);
  }
  return true;
}

const isLoading = page => [...inFlight.keys()].some(request => request.isNavigationRequest() && !request.existingResponse() && request.frame() === page.mainFrame());

// The writes since the action began, each once.
const takeWrites = () => action.writes.splice(0);

module.exports = { begin, takeWrites, began: () => action.began, follow, opened, isOpening, isLoading, wait };
