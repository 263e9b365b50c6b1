// Runs the official tools. Their own reply writer is left out: it saves files and waits by the clock.
'use strict';
const fs = require('node:fs');
const { setTimeout: sleep } = require('node:timers/promises');
const { LAST_TREE, abortCalls, callOnElements, idOf, jsonSchema, officialTools, raceAgainstDialogs, takeOverTabs, toSelector } = require('./playwright');
const { sourceOf } = require('./page-scripts');
const files = require('./files');
const focused = require('./focus');
const live = require('./live');
const scripted = require('./scripted');
const senders = require('./senders');
const settle = require('./settle');
const traffic = require('./traffic');
const whereabouts = require('./whereabouts');

const REF = /^(f\d+)?e\d+$/;
const APPEAR_MILLIS = 2000;
const NEED_NO_PAGE = ['browser_navigate', 'browser_tabs'];
const ABORT_ROUNDS = 5;
const nothing = () => {};
const running = new Set();
let aborted = false;
let lastSelector;
let cleared = {}; // { origins, types }: the only origins that the running action may work on, if the gate has named any.

// A ref of an earlier page can stand for the same control on this one.
const currentRef = ref => live.server.tabs().find(tab => tab.isCurrentTab())?.aliases?.[ref] ?? ref;
const selectorOf = target => (REF.test(target) ? `aria-ref=${currentRef(target)}` : toSelector(target));

// Before the action, so that the gate knows the control when a request comes.
async function reportControl(page, selector) {
  const acts = whereabouts.isActing();
  const { result: control, frameId } = await callOnElements(page, selector, sourceOf('control'), acts).catch(() => ({}));
  if (aborted) throw new Error('aborted');
  if (control) traffic.say({ control });
  if (control && acts) live.actedIn = frameId;
  return frameId;
}

function isCleared(frameId) {
  const origin = senders.originOfFrame(frameId);
  return !cleared.origins || !origin || cleared.origins.includes(origin);
}

async function locate(page, target) {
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
  if (cleared.types && !page.frames().map(idOf).every(isCleared)) {
    await locator.focus();
    if (!(await focused(page)).map(idOf).every(isCleared)) throw new Error('the keys would go to a frame of another origin; name a field as the target');
  }
  return { locator, selector, resolved: selector };
}

takeOverTabs({ onDownload: files.download, locate });

const official = name => officialTools.find(tool => tool.schema.name === name);

const replaced = {
  // The official tool does not tell at which field it stopped.
  async browser_fill_form(server, { fields }, response) {
    for (const [index, field] of fields.entries()) {
      await official('browser_fill_form').handle(server, { fields: [field] }, response).catch(error => {
        throw new Error(`${error.message}\nat field ${index}`);
      });
    }
  },
  // The official pair leaves a directory of parts; one archive can be carried to the exchange.
  browser_start_tracing: () => live.context.tracing.start({ screenshots: true, snapshots: true }),
  async browser_stop_tracing(server, args, response) {
    const fileName = files.newPath('trace.zip');
    await live.context.tracing.stop({ path: fileName });
    response.addFileResult({ fileName }, null);
  },
};

function collector(reply) {
  return {
    addTextResult: text => reply.texts.push(text),
    addResult: (title, text) => reply.texts.push(text),
    addError(message) {
      throw new Error(message);
    },
    resolveClientFilename: files.pathOf,
    resolveClientOutputFile({ prefix, ext, suggestedFilename }) {
      // The gate sends base names only. A whole path is one from here, which the video tools resolve twice.
      const name = suggestedFilename ?? `${prefix}.${ext}`;
      const fileName = name.startsWith(process.cwd() + '/') ? name : files.newPath(name);
      return { fileName, relativeName: '' };
    },
    addFileResult({ fileName }, data) {
      if (data !== null) fs.writeFileSync(fileName, data);
      reply.files.push(files.offer(fileName));
    },
    addAction: nothing,
    addCode: nothing,
    registerImageResult: nothing,
    setIncludeSnapshot: nothing,
  };
}

// Returns early when a dialog opens, since the action cannot end until that is answered.
async function untilDialog(action, { needsPage = true, origins, types } = {}) {
  const tab = await live.server.ensureTab();
  if (tab.afterCrash && needsPage) throw new Error('the tab has crashed');
  settle.begin();
  traffic.beginAction();
  aborted = false;
  if (tab.modalStates().length) return action(tab);
  cleared = { origins, types };
  let result;
  await raceAgainstDialogs(tab, async () => {
    const work = action(tab);
    running.add(work);
    result = await work.finally(() => running.delete(work));
  }).finally(() => (cleared = {}));
  return result;
}

// An action that outlived its call would go on typing, or click once it can. One with several steps may be between two.
async function abort() {
  aborted = true;
  for (let round = 0; running.size && round < ABORT_ROUNDS; round++) {
    live.server.tabs().forEach(tab => abortCalls(tab.page));
    await sleep(20);
  }
}

async function tool({ name, args, origins }) {
  const { schema, handle } = official(name);
  const reply = { texts: [], files: [] };
  const run = replaced[name] ?? handle;
  await untilDialog(async tab => {
    if (name === 'browser_press_key' && !tab.modalStates().length) await reportControl(tab.page, '*:focus');
    if (name === 'browser_navigate') {
      // The official tool would load nothing, and report success.
      if (tab.modalStates().length) throw new Error('does not handle the modal state');
      tab.afterCrash = false;
    }
    const work = () => run(live.server, schema.inputSchema.parse(args), collector(reply));
    return name === 'browser_evaluate' ? scripted.during(idOf(tab.page.mainFrame()), work) : work();
  }, { needsPage: !NEED_NO_PAGE.includes(name), origins, types: name === 'browser_type' });
  return reply;
}

const culprits = async () => (await callOnElements((await live.server.ensureTab()).page, lastSelector, sourceOf('culprits'), LAST_TREE)).result ?? {};
const alias = async ({ refs }) => void ((await live.server.ensureTab()).aliases = refs);

const schemas = () =>
  officialTools.map(({ schema }) => ({ ...schema, inputSchema: jsonSchema(schema.inputSchema) }));

module.exports = { selectorOf, untilDialog, methods: { tool, schemas, abort, culprits, alias } };
