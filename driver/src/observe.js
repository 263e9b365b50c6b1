// Reports the page after a call. The session is read last, so that whatever was read before it can
// be masked with values that are at least as new.
'use strict';
const { documentStatus, raceAgainstDialogs } = require('./playwright');
const { answers, inFrame, isolated } = require('./page-scripts');
const events = require('./events');
const files = require('./files');
const kept = require('./kept');
const live = require('./live');
const network = require('./network');
const settle = require('./settle');
const state = require('./state');

let covered = [];

// A list with depths, because a page's tree can be deeper than any JSON limit.
function flatten(tree, depth = 0, nodes = []) {
  for (const node of tree) {
    const { children = [], ...own } = typeof node === 'string' ? { role: 'text', text: node } : node;
    nodes.push({ ...own, depth });
    flatten(children, depth + 1, nodes);
  }
  return nodes;
}

async function snapshot(tab, { target, boxes }) {
  const options = { mode: 'ai', boxes, ...tab.navigationTimeoutOptions };
  const root = target && (await tab.targetLocator({ target })).locator;
  const part = root && flatten(await root.ariaSnapshotJSON(options));
  // Refs resolve against the latest snapshot only, so the whole page comes last.
  return { part, nodes: flatten(await tab.page.ariaSnapshotJSON(options)) };
}

async function observe(wanted) {
  const seen = { settled: !wanted.settle || (await settle.wait(await live.server.ensureTab())) };
  const tab = await live.server.ensureTab();
  // A snapshot would wait out its time-out for a page that does not answer. The gate asks again instead.
  const silent = wanted.snapshot && !(await answers(tab.page.mainFrame()));
  await raceAgainstDialogs(tab, async () => {
    if (wanted.snapshot && !silent) Object.assign(seen, await snapshot(tab, wanted.snapshot));
  });
  const [modal] = tab.modalStates();
  const frames = silent ? [null] : await Promise.all(tab.page.frames().map(frame => inFrame(frame, 'inspect', null)));
  const { closedTabs, crashedTabs, stopped } = live;
  Object.assign(live, { closedTabs: 0, crashedTabs: 0, stopped: false });
  return {
    ...seen,
    frames: frames.filter(frame => frame !== undefined),
    url: tab.page.url(),
    status: documentStatus(tab),
    modal: modal && { type: modal.type, description: modal.description },
    tabs: live.server.tabs().filter(other => !other.crashed).map(other => ({
      id: other.id,
      url: other.page.url(),
      current: other === tab,
      isolated: !!other.isolatedContext,
      crashed: !!other.afterCrash,
    })),
    closedTabs,
    crashedTabs,
    stopped,
    dropped: kept.dropped(tab),
    downloads: files.takeDownloads(),
    events: await network.takeEvents(),
    authorized: events.authorized(),
    state: await state.ifChanged(wanted),
  };
}

module.exports = {
  methods: {
    observe,
    async 'cover.list'() {
      covered = (await live.server.ensureTab()).page.frames();
      return Promise.all(covered.map(async frame => {
        const texts = await inFrame(frame, 'cover', { list: true });
        return texts === undefined ? [] : texts;
      }));
    },
    'cover.apply': ({ frames }) =>
      Promise.all(frames.map((replace, i) => replace.length && isolated(covered[i], 'cover', { replace }))),
    'cover.remove': () => Promise.all(covered.splice(0).map(frame => inFrame(frame, 'cover', {}))),
  },
};
