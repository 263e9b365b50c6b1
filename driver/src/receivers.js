// Tells which origins would get what the agent is about to type, upload or run.
'use strict';
const { callOnElements, evaluateIsolated, idOf } = require('./playwright');
const { selectorOf } = require('./tools');
const live = require('./live');
const scripted = require('./scripted');
const senders = require('./senders');

// The frames that hold the focus are nested, and the innermost gets the keys. One that is busy may be it.
async function focused(page) {
  const has = await Promise.all(page.frames().map(frame => frame.url() && evaluateIsolated(frame, 'document.hasFocus()').catch(() => true)));
  const holders = page.frames().filter((frame, i) => has[i]);
  return holders.filter(frame => !holders.some(other => other.parentFrame() === frame));
}

async function framesFor(tab, { targets, toFocus }) {
  const { page } = tab;
  const modal = tab.modalStates().at(-1);
  if (modal?.fileChooser) return [idOf(await modal.fileChooser.element().ownerFrame())];
  // No frame can be asked under a dialog.
  if (modal) return [senders.dialogFrame() ?? idOf(page.mainFrame())];
  if (toFocus) return (await focused(page)).map(idOf);
  const frameOf = async target => (await callOnElements(page, selectorOf(target), '() => true').catch(() => ({}))).frameId;
  return Promise.all((targets.length ? targets : [':root']).map(async target => (await frameOf(target)) ?? idOf(page.mainFrame())));
}

async function receivers(wanted) {
  const tab = await live.server.ensureTab();
  const originsOf = ids => [...new Set(ids.map(senders.originOfFrame))].filter(Boolean);
  const all = originsOf(tab.page.frames().map(idOf));
  return all.length <= 1 ? all : originsOf(await framesFor(tab, wanted));
}

const usedOrigins = async () => scripted.usedBy(idOf((await live.server.ensureTab()).page.mainFrame()));

module.exports = { methods: { receivers, usedOrigins } };
