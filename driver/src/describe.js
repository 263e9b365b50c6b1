// What the gate needs to know of a target to keep an action as a step of a flow. It brings the script that describes an element.
'use strict';
const { callOnElements, evaluateIsolated, idOf } = require('./playwright');
const { sourceOf } = require('./page-scripts');
const { runAction, selectorOf } = require('./targets');
const focused = require('./focus');
const live = require('./live');
const modals = require('./modals');

// Whatever goes wrong here, the action that follows will meet too, and report.
async function ask(question) {
  const tab = await live.ensureTab();
  if (tab.modals.some(modal => modal.dialog) || tab.afterCrash) return undefined;
  return modals.untilOneOpens(tab, question(tab.page).catch(() => undefined));
}

async function ofTarget(page, target, script) {
  const { result, frameId } = await callOnElements(page, selectorOf(target), `({ elements }) => (\n${script})(elements[0])`);
  return result && { line: JSON.parse(result).elements, inFrame: frameId !== idOf(page.mainFrame()) };
}

async function ofFocus(page, script) {
  const [frame = page.mainFrame()] = await focused(page);
  return { line: JSON.parse(await evaluateIsolated(frame, `(\n${script})((\n${sourceOf('active')})())`)).elements };
}

async function describe({ target, script, waits }) {
  if (!target) return ask(page => ofFocus(page, script));
  const look = () => ask(page => ofTarget(page, target, script));
  const found = await look();
  return found || !waits ? found : runAction({ target }, look);
}

const trySelectors = ({ target, selectors }) =>
  ask(async page => (await callOnElements(page, selectorOf(target), sourceOf('matches'), selectors)).result);

module.exports = { methods: { 'target.describe': describe, 'target.try': trySelectors } };
