// Runs an action on the current tab: finds its target, checks whose page that is, and ends early on a dialog or an abort.
'use strict';
const { setTimeout: sleep } = require('node:timers/promises');
const { LAST_TREE, abortCalls, callOnElements, idOf, toSelector } = require('./playwright');
const { sourceOf } = require('./page-scripts');
const { findingShownNames } = require('./shown-names');
const focused = require('./focus');
const live = require('./live');
const modals = require('./modals');
const senders = require('./senders');
const settle = require('./settle');
const traffic = require('./traffic');
const whereabouts = require('./whereabouts');

const REF = /^(f\d+)?e\d+$/;
const APPEAR_MILLIS = 2000;
const ABORT_ROUNDS = 5;
const running = new Set();
let aborted = false;
let lastSelector;

// A ref of an earlier page can stand for the same control on this one.
const currentRef = ref => live.current?.aliases?.[ref] ?? ref;
const selectorOf = target => (REF.test(target) ? `aria-ref=${currentRef(target)}` : findingShownNames(toSelector(target)));

// Before the action, so that the gate knows the control when a request comes.
async function reportControl(page, selector) {
  const acts = whereabouts.isActing();
  const { result: control, frameId } = await callOnElements(page, selector, sourceOf('control'), acts).catch(() => ({}));
  if (aborted) throw new Error('aborted');
  if (control) traffic.say({ control });
  if (control && acts) live.actedIn = frameId;
  return frameId;
}

// `origins` are the only ones that the action may work on, if the gate has named any. They hold even once its call has ended.
async function locate(page, target, { origins, types } = {}) {
  const isCleared = frameId => {
    const origin = senders.originOfFrame(frameId);
    return !origins || !origin || origins.includes(origin);
  };
  const selector = selectorOf(target);
  lastSelector = selector;
  const locator = page.locator(selector);
  const appear = () => locator.first().waitFor({ state: 'attached', timeout: APPEAR_MILLIS });
  const found = REF.test(target)
    ? await locator.count().catch(() => 0)
    : (await locator.count()) || (await appear().then(() => 1, () => 0));
  if (!found) throw new Error(`no match: ${target}`);
  if (!isCleared(await reportControl(page, selector))) throw new Error('the page was changing, so the target was left alone; try again');
  // Keys go to the focus, which a target need not take.
  if (types && !page.frames().map(idOf).every(isCleared)) {
    await locator.focus();
    if (!(await focused(page)).map(idOf).every(isCleared)) throw new Error('the keys would go to a frame of another origin; name a field as the target');
  }
  return locator;
}

// Returns early when a dialog opens, since the action cannot end until that is answered.
async function runAction({ target, timeout, origins, types, underModal, afterCrash }, action) {
  const tab = await live.ensureTab();
  const { page } = tab;
  if (tab.afterCrash && !afterCrash) throw new Error('the tab has crashed');
  settle.begin();
  traffic.beginAction();
  aborted = false;
  if (tab.modals.length && !underModal) throw new Error('a dialog is open');
  const limit = { timeout: timeout ? timeout * 1000 : live.timeouts.action };
  const loadLimit = { timeout: live.timeouts.navigation };
  const find = wanted => locate(page, wanted, { origins, types });
  const work = (async () => action({ tab, page, find, element: target === undefined ? undefined : await find(target), limit, loadLimit }))();
  running.add(work);
  return modals.untilOneOpens(tab, work.finally(() => running.delete(work)));
}

// An action that outlived its call would go on typing, or click once it can. One with several steps may be between two.
async function abort() {
  aborted = true;
  for (let round = 0; running.size && round < ABORT_ROUNDS; round++) {
    live.tabs.forEach(tab => abortCalls(tab.page));
    await sleep(20);
  }
}

const culprits = async () => (await callOnElements((await live.ensureTab()).page, lastSelector, sourceOf('culprits'), LAST_TREE)).result ?? {};
const alias = async ({ refs }) => void ((await live.ensureTab()).aliases = refs);

module.exports = { selectorOf, locate, reportControl, runAction, methods: { abort, culprits, alias } };
