// What the current tab shows, and how it came there.
'use strict';
const { setTimeout: sleep } = require('node:timers/promises');
const { evaluateInPage, evaluateIsolated, idOf } = require('./playwright');
const { inFrame } = require('./page-scripts');
const live = require('./live');
const traffic = require('./traffic');

const MAX_STEPS = 100;
const MAX_URL = 100_000;
const MAX_FRAMES = 20;
const FRAME_MILLIS = 3000;
const journeys = new WeakMap();
let call = 0;
let acting = false;

const currentPage = async () => (await live.ensureTab()).page;

// A tab's page loads and its writes.
function follow({ page }) {
  const steps = journeys.set(page, []).get(page);
  page.on('request', request => {
    const load = request.isNavigationRequest() && request.frame() === page.mainFrame();
    if ((!load && request.method() === 'GET') || request.url().length > MAX_URL) return;
    steps.push({ url: request.url(), method: request.method(), load, call });
    if (steps.length > MAX_STEPS) steps.shift();
  });
}

// Only a page's own world knows its timers, so the frames of `timersOf` are asked there.
async function survey({ script, timersOf }) {
  const hasTimers = url => timersOf.some(origin => !url.startsWith('http') || url.startsWith(origin + '/'));
  const evaluate = frame => (hasTimers(frame.url()) ? evaluateInPage : evaluateIsolated)(frame, `(\n${script})().facts`);
  const frames = (await currentPage()).frames().filter(frame => frame.url()).slice(0, MAX_FRAMES);
  const ask = async frame =>
    (!frame.parentFrame() || (await (await frame.frameElement()).isVisible())) ? evaluate(frame) : null;
  return Promise.all(frames.map(frame => Promise.race([ask(frame), sleep(FRAME_MILLIS, null, { ref: false })]).catch(() => null)));
}

// A frame that has no web address of its own inherits an origin.
async function origins() {
  const ask = frame => (frame.url().startsWith('http') ? new URL(frame.url()).origin : inFrame(frame, 'origin', null));
  return (await Promise.all((await currentPage()).frames().map(ask))).filter(Boolean);
}

async function shows({ selector }) {
  const frames = (await currentPage()).frames().filter(frame => frame.url()).slice(0, MAX_FRAMES);
  return (await Promise.all(frames.map(frame => frame.locator(selector + ' >> visible=true').count().catch(() => 0)))).some(Boolean);
}

// Waiting for a page, or reading it, leaves it as it loaded.
function count(method, params) {
  if (!['tool', 'act', 'reopen', 'fill.places', 'read', 'observe'].includes(method)) return;
  acting = !['read', 'observe'].includes(method) && !/wait|screenshot|console/.test(params.name ?? params.action);
  if (acting) call++;
}

const journey = async () => ({ steps: journeys.get(await currentPage()) ?? [], call });

const loadIsHeld = async () => traffic.holdsLoadOf(idOf((await currentPage()).mainFrame()));

module.exports = { follow, count, lastCall: () => call, isActing: () => acting, methods: { journey, survey, shows, origins, loadIsHeld } };
