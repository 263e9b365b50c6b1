// Reports the page after a call. The session is read last, so that whatever was read before it can
// be masked with values that are at least as new.
'use strict';
const { idOf, takeSnapshotsWith } = require('./playwright');
const { answers, inFrame, sourceOf } = require('./page-scripts');
const { locate } = require('./targets');
const events = require('./events');
const files = require('./files');
const kept = require('./kept');
const live = require('./live');
const modals = require('./modals');
const network = require('./network');
const outcomes = require('./outcomes');
const scripted = require('./scripted');
const settle = require('./settle');
const state = require('./state');
const tabs = require('./tabs');

// A list with depths, because a page's tree can be deeper than any JSON limit.
function flatten(tree, depth = 0, nodes = []) {
  for (const node of tree) {
    const { children = [], ...own } = typeof node === 'string' ? { role: 'text', text: node } : node;
    nodes.push({ ...own, depth });
    flatten(children, depth + 1, nodes);
  }
  return nodes;
}

// Of a tree that the gate has seen the last of, only what lies between their common start and end.
let last = { serial: 0, lines: [], nodes: [] };
function since(serial, nodes) {
  const old = serial === last.serial ? last.lines : [];
  const lines = nodes.map(node => JSON.stringify(node));
  const most = Math.min(old.length, lines.length);
  let [start, end] = [0, 0];
  while (start < most && old[start] === lines[start]) start++;
  while (start + end < most && old.at(-1 - end) === lines.at(-1 - end)) end++;
  last = { serial: last.serial + 1, lines, nodes };
  return { nodes: nodes.slice(start, nodes.length - end), same: { serial: last.serial, start, end } };
}

// Reused rows cannot show that nothing changed.
function needsWholeReading(nodes) {
  if (!nodes.some(({ more }) => more?.partial) || nodes.some(({ more }) => more?.look || more?.objection || more?.unsure)) return false;
  const [now, old] = [nodes, last.nodes].map(all => all.filter(node => node.role !== 'page'));
  const shown = ({ active, more, ...rest }) => JSON.stringify(rest);
  return now.length === old.length && now.every((node, i) => shown(node) === shown(old[i]));
}

async function snapshot(tab, { snapshot: { target, boxes, detailed }, lastTree, settle: afterAction }) {
  const script = sourceOf('tree');
  const reading = { detailed, since: settle.began(), reuse: afterAction && !target && !detailed };
  takeSnapshotsWith(tab.page, script, reading);
  const options = { mode: 'ai', boxes, timeout: live.timeouts.navigation };
  const root = target && (await locate(tab.page, target));
  const part = root && flatten(await root.ariaSnapshotJSON(options));
  // Refs resolve against the latest snapshot only, so the whole page comes last.
  let nodes = flatten(await tab.page.ariaSnapshotJSON(options));
  if (needsWholeReading(nodes)) {
    takeSnapshotsWith(tab.page, script, { ...reading, reuse: false });
    nodes = flatten(await tab.page.ariaSnapshotJSON(options));
  }
  return { part, ...since(lastTree, nodes) };
}

// A link that the agent's script may have made is none of the page's.
async function reportLinks({ page }, own) {
  const clean = () => !scripted.hasRunIn(idOf(page.mainFrame()));
  const found = clean() ? await Promise.all(page.frames().map(frame => inFrame(frame, 'links', own))) : [];
  const links = found.flatMap(some => some ?? []);
  if (links.length && clean()) events.report({ kind: 'links', url: '', value: links.join('\n') });
}

// Playwright puts its helpers into each new page on first use, which the wait for quiet has time for.
const prepareSnapshot = ({ page }) => void page.locator(':root').count().catch(() => {});

async function observe(wanted) {
  if (wanted.settle && wanted.snapshot) prepareSnapshot(await live.ensureTab());
  const seen = { settled: !wanted.settle || (await settle.wait(await live.ensureTab())) };
  const tab = await live.ensureTab();
  if (wanted.settle) await outcomes.check();
  // A snapshot would wait out its time-out for a page that does not answer. The gate asks again instead.
  const silent = wanted.snapshot && !(await answers(tab.page.mainFrame()));
  if (wanted.snapshot && !silent && !tab.modals.length) Object.assign(seen, await modals.untilOneOpens(tab, snapshot(tab, wanted)));
  const [modal] = tab.modals;
  const links = wanted.links && !silent && reportLinks(tab, wanted.origins);
  const frames = silent ? [null] : await Promise.all(tab.page.frames().map(frame => inFrame(frame, 'inspect', wanted.hints ?? '')));
  await links;
  tabs.reportNew();
  const { closedTabs, crashedTabs, stopped } = live;
  Object.assign(live, { closedTabs: 0, crashedTabs: 0, stopped: false });
  return {
    ...seen,
    frames: frames.filter(frame => frame !== undefined),
    url: tab.page.url(),
    status: tab.status,
    modal: modal && { type: modal.type, description: modal.description },
    tabs: live.tabs.filter(other => !other.crashed).map(other => ({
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

module.exports = { methods: { observe } };
