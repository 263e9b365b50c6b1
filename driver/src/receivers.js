// Tells which origins would get what the agent is about to type, upload or run.
'use strict';
const { callOnElements, idOf } = require('./playwright');
const { selectorOf } = require('./targets');
const focused = require('./focus');
const live = require('./live');
const scripted = require('./scripted');
const senders = require('./senders');

// Stands for the origin of a page that has none, and that some other page has made.
const UNKNOWN = 'http://unknown.invalid';

async function framesFor(tab, { targets, toFocus }) {
  const { page } = tab;
  // No frame can be asked under a dialog. Of several that are open, the call may answer any.
  const frameOfModal = async ({ fileChooser }) => (fileChooser ? idOf(await fileChooser.element().ownerFrame()) : (senders.dialogFrame() ?? idOf(page.mainFrame())));
  if (tab.modals.length) return Promise.all(tab.modals.map(frameOfModal));
  if (toFocus) return (await focused(page)).map(idOf);
  const frameOf = async target => (await callOnElements(page, selectorOf(target), '() => true').catch(() => ({}))).frameId;
  return Promise.all((targets.length ? targets : [':root']).map(async target => (await frameOf(target)) ?? idOf(page.mainFrame())));
}

async function receivers(wanted) {
  const tab = await live.ensureTab();
  const made = /^(blob|data):/.test(tab.page.url());
  const originsOf = ids => [...new Set(ids.map(id => senders.originOfFrame(id) ?? (made && UNKNOWN)))].filter(Boolean);
  const all = originsOf(tab.page.frames().map(idOf));
  return all.length <= 1 ? all : originsOf(await framesFor(tab, wanted));
}

const usedOrigins = async () => scripted.usedBy(idOf((await live.ensureTab()).page.mainFrame()));

module.exports = { methods: { receivers, usedOrigins } };
