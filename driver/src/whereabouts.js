// What the current tab shows, and how it came there.
'use strict';
const { setTimeout: sleep } = require('node:timers/promises');
const { evaluateIsolated } = require('./playwright');
const { inFrame } = require('./page-scripts');
const live = require('./live');

const MAX_STEPS = 100;
const MAX_FRAMES = 20;
const FRAME_MILLIS = 3000;
const journeys = new WeakMap();

const currentPage = async () => (await live.server.ensureTab()).page;

// A tab's page loads and its writes.
function follow(page) {
  const steps = journeys.set(page, []).get(page);
  page.on('request', request => {
    const load = request.isNavigationRequest() && request.frame() === page.mainFrame();
    if (!load && request.method() === 'GET') return;
    steps.push({ url: request.url(), method: request.method(), load, call: live.call });
    if (steps.length > MAX_STEPS) steps.shift();
  });
}

async function survey({ script }) {
  const frames = (await currentPage()).frames().filter(frame => frame.url()).slice(0, MAX_FRAMES);
  const ask = async frame =>
    (!frame.parentFrame() || (await (await frame.frameElement()).isVisible())) ? evaluateIsolated(frame, `(\n${script})().facts`) : null;
  return Promise.all(frames.map(frame => Promise.race([ask(frame), sleep(FRAME_MILLIS, null, { ref: false })]).catch(() => null)));
}

async function origins({ everyFrame }) {
  const page = await currentPage();
  const asked = (everyFrame ? page.frames() : [page.mainFrame()]).map(frame => inFrame(frame, 'origin', null));
  return (await Promise.all(asked)).filter(Boolean);
}

module.exports = { follow, methods: { journey: async () => journeys.get(await currentPage()) ?? [], survey, origins } };
