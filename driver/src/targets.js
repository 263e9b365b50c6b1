// Runs an action on the current tab: finds its target, checks whose page that is, and ends early on a dialog or an abort.
'use strict';
const { setTimeout: sleep } = require('node:timers/promises');
const { LAST_TREE, abortCalls, callOnElements, releaseKeys, toSelector } = require('./playwright');
const { sourceOf } = require('./page-scripts');
const { findingShownNames } = require('./shown-names');
const { finder } = require('./pins');
const aborts = require('./aborts');
const keysOf = require('./keys');
const live = require('./live');
const modals = require('./modals');
const outcomes = require('./outcomes');
const senders = require('./senders');
const settle = require('./settle');
const traffic = require('./traffic');
const whereabouts = require('./whereabouts');

const REF = /^(f\d+)?e\d+$/;
const APPEAR_MILLIS = 2000;
const ABORT_ROUNDS = 5;
const running = new Set();
let lastSelector;

// A ref of an earlier page can stand for the same control on this one.
const currentRef = ref => live.current?.aliases?.[ref] ?? ref;
const selectorOf = target => (REF.test(target) ? `aria-ref=${currentRef(target)}` : findingShownNames(toSelector(target)));

// Before the action, so that the gate knows the control when a request comes. The same trip finds its stand-in.
async function reportControl(page, selector) {
  const acts = whereabouts.isActing();
  const standIn = finder('stand-in');
  // The frame must be known whatever becomes of the search for a stand-in.
  const source = `(found, acts) => {
    const control = (${sourceOf('control')})(found, acts);
    try { return [control, acts && (${standIn.source})(found)]; } catch { return [control]; }
  }`;
  const { result: [control, part] = [], frameId } = await callOnElements(page, selector, source, acts).catch(() => ({}));
  if (acts) aborts.throwIfAborted();
  if (control) traffic.say({ control });
  if (control && acts) live.actedIn = frameId;
  return { frameId, standIn: standIn.take(page, frameId, part) };
}

// `origins` are the only ones that the action may work on, if the gate has named any. They hold even once its call has ended.
const clearing = origins => frameId => {
  const origin = senders.originOfFrame(frameId);
  return !origins || !origin || origins.includes(origin);
};

async function findTarget(page, target, { origins, types } = {}) {
  const isCleared = clearing(origins);
  const selector = selectorOf(target);
  lastSelector = selector;
  const locator = page.locator(selector);
  const appear = () => locator.first().waitFor({ state: 'attached', timeout: APPEAR_MILLIS });
  const found = REF.test(target)
    ? await locator.count().catch(() => 0)
    : (await locator.count()) || (await appear().then(() => 1, () => 0));
  if (!found) throw new Error(`no match: ${target}`);
  const { frameId, standIn } = await reportControl(page, selector);
  if (!isCleared(frameId)) throw new Error('the page was changing, so the target was left alone; try again');
  // Keys go to the focus, which a target need not take.
  const keys = keysOf(page, isCleared);
  if (types && !keys.allCleared()) {
    await locator.focus();
    await keys.requireClearedFocus();
  }
  return { page, selector, element: locator, standIn };
}

const locate = async (page, target, needs) => (await findTarget(page, target, needs)).element;

// Returns early when a dialog opens, since the action cannot end until that is answered.
async function runAction({ target, timeout, origins, types, underModal, underChooser, afterCrash }, action) {
  const tab = await live.ensureTab();
  const { page } = tab;
  if (tab.afterCrash && !afterCrash) throw new Error('the tab has crashed');
  settle.begin();
  traffic.beginAction();
  aborts.beginAction();
  outcomes.forget();
  const blocking = tab.modals.find(modal => !(underChooser && modal.fileChooser));
  if (blocking && !underModal) throw new Error(blocking.fileChooser ? 'a file chooser is open' : 'a dialog is open');
  const limit = { timeout: timeout ? timeout * 1000 : live.timeouts.action };
  const loadLimit = { timeout: live.timeouts.navigation };
  const find = wanted => findTarget(page, wanted, { origins, types });
  const rest = () => aborts.unlessAborted(settle.wait(tab));
  const isCleared = clearing(origins);
  const work = (async () => {
    const found = target === undefined ? undefined : await find(target);
    return action({ tab, page, find, target: found, element: found?.element, limit, loadLimit, rest, isCleared, keys: keysOf(page, isCleared) });
  })();
  running.add(work);
  return modals.untilOneOpens(tab, work.finally(() => running.delete(work)));
}

// An action that outlived its call would go on typing, or click once it can. One with several steps may be between two.
async function abort() {
  aborts.abort();
  for (let round = 0; running.size && round < ABORT_ROUNDS; round++) {
    live.tabs.forEach(tab => abortCalls(tab.page));
    await sleep(20);
  }
  live.tabs.forEach(tab => releaseKeys(tab.page));
}

const culprits = async () => (await callOnElements((await live.ensureTab()).page, lastSelector, sourceOf('culprits'), LAST_TREE)).result ?? {};
const alias = async ({ refs }) => void ((await live.ensureTab()).aliases = refs);

module.exports = { selectorOf, locate, reportControl, runAction, methods: { abort, culprits, alias } };
