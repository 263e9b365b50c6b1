// Pictures of the current tab for a person, and that person's input. Idle until asked. Nothing here opens a
// tab, or waits long for a page.
'use strict';
const { setTimeout: sleep } = require('node:timers/promises');
const { evaluateIsolated, idOf } = require('./playwright');
const { sourceOf } = require('./page-scripts');
const clipboard = require('./clipboard');
const devtools = require('./devtools');
const events = require('./events');
const files = require('./files');
const kept = require('./kept');
const live = require('./live');
const modals = require('./modals');
const outcomes = require('./outcomes');
const settle = require('./settle');
const { select } = require('./tabs');

const WAIT_MILLIS = 500;
const MAX_FRAMES = 20;
const MAX_CHARS = 2000;
// Playwright does not tell which frame a dialog is of.
const dialogUrls = new Map();
const questions = new WeakSet();
let cast;
let serial = 0;
let lastInput;

const briefly = work => Promise.race([work, sleep(WAIT_MILLIS)]).catch(() => {});

devtools.listen((session, method, params) => {
  if (method === 'Page.javascriptDialogOpening') dialogUrls.set(params.frameId, params.url);
  if (method === 'Page.javascriptDialogClosed') dialogUrls.delete(params.frameId);
});

function stop() {
  cast?.session.then(session => session.detach());
  cast = undefined;
}

function castOf(page) {
  if (cast?.page === page) return cast;
  stop();
  const started = { page, session: page.context().newCDPSession(page), waiting: [] };
  started.session.then(session => {
    session.on('Page.screencastFrame', frame => {
      Object.assign(started, { frame, serial: ++serial });
      started.waiting.splice(0).forEach(wake => wake());
      session.send('Page.screencastFrameAck', { sessionId: frame.sessionId });
    });
    return session.send('Page.startScreencast', { format: 'jpeg', quality: 70, maxWidth: 2560, maxHeight: 2560 });
  }).catch(() => cast === started && stop());
  return (cast = started);
}

const command = (method, params) => castOf(live.current.page).session.then(session => session.send(method, params));

// The newest picture, if one newer than `after` comes within a moment.
async function frame({ after }) {
  const current = castOf(live.current.page);
  if (!(current.serial > after)) await briefly(new Promise(wake => (current.waiting = [...current.waiting.slice(-9), wake])));
  const fresh = current.serial > after;
  return { url: current.page.url(), frame: fresh ? current.frame : undefined, serial: current.serial ?? 0 };
}

// A busy frame has one question waiting at most.
function ask(frame, work) {
  if (!frame.url() || questions.has(frame)) return undefined;
  questions.add(frame);
  return briefly(work().finally(() => questions.delete(frame)));
}

const run = (frame, script, argument) => evaluateIsolated(frame, `(\n${script})(${JSON.stringify(argument)})`);

const titleOf = page => Promise.race([page.title(), sleep(200, '')]).catch(() => '');
const tabs = () =>
  Promise.all(live.tabs.map(async tab => ({ id: `t${tab.id}`, url: tab.page.url(), title: await titleOf(tab.page), current: tab === live.current, isolatedContext: tab.isolatedContext })));

// A page that does not answer keeps its last title.
async function shown(tab) {
  const main = tab.page.mainFrame();
  tab.title = (await ask(main, () => run(main, 'most => document.title.slice(0, most)', MAX_CHARS))) ?? tab.title ?? '';
  const opener = await tab.page.opener();
  const fromCurrent = !!opener && opener === live.current?.page;
  return { id: tab.id, url: tab.page.url().slice(0, MAX_CHARS), title: tab.title, current: tab === live.current, fromCurrent };
}

// If the answer is late, the last one for this address stands, or Back would go off and on under a click.
async function history(tab) {
  const address = tab.page.url();
  const { currentIndex, entries } = (await briefly(command('Page.getNavigationHistory'))) ?? {};
  if (!entries) return tab.history?.address === address ? tab.history.told : undefined;
  const told = { currentIndex, entries: entries.map(({ id, url, transitionType }) => ({ id, url: url.slice(0, MAX_CHARS), transitionType })) };
  tab.history = { address, told };
  return told;
}

async function outline(frame) {
  const box = await run(frame, sourceOf('acted'));
  if (!box || !frame.parentFrame()) return box;
  const holder = await frame.frameElement();
  const corner = await holder.boundingBox().finally(() => holder.dispose());
  return { ...box, x: box.x + corner.x, y: box.y + corner.y };
}

async function modalOf(tab) {
  const modal = tab.modals.find(state => state.dialog) ?? tab.modals.at(-1);
  if (!modal) return undefined;
  const id = (modal.id ??= `modal ${++serial}`);
  const { dialog, fileChooser } = modal;
  if (!dialog) return { id, type: 'file', url: (await briefly(fileChooser.element().ownerFrame()))?.url() ?? '', multiple: fileChooser.isMultiple() };
  const url = tab.page.frames().map(each => dialogUrls.get(idOf(each))).find(Boolean) ?? '';
  return { id, type: dialog.type(), url, message: dialog.message(), value: dialog.defaultValue() };
}

async function view({ script }) {
  const tab = live.current;
  const frames = tab.page.frames();
  const acted = frames.find(each => idOf(each) === live.actedIn);
  const seen = { tabs: await Promise.all(live.tabs.map(shown)), history: await history(tab), modal: await modalOf(tab) };
  seen.outline = acted && (await ask(acted, () => outline(acted)));
  const told = async each => ({ id: idOf(each), url: each.url().slice(0, MAX_CHARS), said: await ask(each, () => run(each, script)) });
  seen.frames = script ? await Promise.all(frames.slice(0, MAX_FRAMES).map(told)) : [];
  return { ...seen, url: tab.page.url(), loading: settle.isLoading(tab.page) };
}

async function answer({ id, accept, text, files: uploads }) {
  const tab = live.current;
  const modal = tab.modals.find(state => state.id === id);
  if (!modal) return;
  modals.clear(tab, modal);
  if (modal.dialog) await (accept ? modal.dialog.accept(text) : modal.dialog.dismiss());
  else if (accept) modal.fileChooser.setFiles(uploads.map(({ name, type, data }) => ({ name, mimeType: type, buffer: Buffer.from(data, 'base64') })));
}

async function pick({ frame: id, first, script, answer: chosen }) {
  const frame = live.current.page.frames().find(each => idOf(each) === id);
  await briefly(command(first.method, first.params));
  await briefly(run(frame, script, chosen));
}

async function input({ method, params, url }) {
  // A paste is a script, which could overtake the keys before it.
  if (method === 'paste') await briefly(lastInput);
  if (url && url !== live.current.page.url()) throw new Error('the tab has moved on');
  if (method === 'paste') await briefly(clipboard.paste(live.current.page, ['text/plain', params.text]));
  else lastInput = command(method, params);
}

async function clearLogs() {
  files.takeDownloads();
  clipboard.empty();
  outcomes.forget(); // Or what the person typed would be compared with the agent's text.
  events.forgetOfTabs();
  await Promise.all(live.tabs.map(kept.clear));
}

const indexOf = id => live.tabs.findIndex(tab => tab.id === id);

module.exports = {
  methods: {
    'watch.frame': frame,
    'watch.view': view,
    'watch.tabs': tabs,
    'watch.stop': stop,
    'watch.clear': clearLogs,
    'watch.url': () => live.current.page.url(),
    'watch.input': input,
    'watch.answer': answer,
    'watch.pick': pick,
    'watch.select': ({ id }) => select(indexOf(id)),
    'watch.close': ({ id }) => void live.tabs[indexOf(id)].page.close(),
  },
};
