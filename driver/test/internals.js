// node internals.js INSTALL CHROMIUM
// Checks, by name, each member that playwright.js takes from behind Playwright's public interface. It
// does not load playwright.js, so it sees the members as they are before we replace any.
'use strict';
const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const { after, before, test } = require('node:test');

const [install, executablePath] = process.argv.slice(2);
const core = require(path.join(install, 'driver/package/lib/coreBundle'));
const utils = require(path.join(install, 'driver/package/lib/utilsBundle'));
const inner = object => object._connection.toImpl(object);
let browser, context, backend, tab;

// Each row: a name, the object, and its members with their types.
const OBJECTS = [
  ['coreBundle', () => core, {
    'inprocess.playwright.chromium': 'object',
    'iso.locatorOrSelectorAsSelector': 'function',
    'iso.scaleImageToSize': 'function',
    'utils.decodeWebp': 'function',
    'utils.encodeWebp': 'function',
    'registry.registry.findExecutable': 'function',
    'server.nullProgress.race': 'function',
    'tools.BrowserBackend': 'function',
    'tools.Tab.forPage': 'function',
    'tools.browserTools.0.handle': 'function',
    'tools.browserTools.0.schema.inputSchema.parse': 'function',
  }],
  ['utilsBundle', () => utils, { 'z.toJSONSchema': 'function', 'PNG.sync.read': 'function', 'jpegjs.decode': 'function' }],
  ['Browser', () => browser, { '_connection.toImpl': 'function', _guid: 'string' }],
  ['the dispatcher of a request', () => browser._connection.toImpl(browser._connection)._dispatcherByGuid.get(tab._requests[0]._guid), {
    _dispose: 'function',
    stopPendingOperations: 'function',
    '_object.frame': 'function',
    'connection._dispatcherByGuid.get': 'function',
  }],
  ['server-side Page', () => inner(tab.page), {
    addConsoleMessage: 'function',
    addPageError: 'function',
    consoleMessages: 'function',
    'keyboard.down': 'function',
    'mouse._raw': 'object',
    'mouse.click': 'function',
    networkRequests: 'function',
    pageErrors: 'function',
  }],
  ['server-side BrowserType', () => inner(browser.browserType()), { connectToTransport: 'function', launch: 'function', prepareUserDataDir: 'function' }],
  ['server-side Browser', () => inner(browser), {
    'options.browserProcess.process.pid': 'number',
    'options.originalLaunchOptions.args.length': 'number',
    '_connection._sessions.get': 'function',
    '_connection._transport.onmessage': 'function',
    '_connection.rootSession.createChildSession': 'function',
    '_connection.rootSession.send': 'function',
  }],
  ['server-side BrowserContext', () => inner(context), {
    '_options.hasTouch': 'boolean',
    '_origins.has': 'function',
    cookies: 'function',
    newPage: 'function',
    setStorageState: 'function',
    setUserAgent: 'function',
    storageState: 'function',
    visitOrigins: 'function',
  }],
  ['server-side Frame', () => inner(tab.page.mainFrame()), {
    _id: 'string',
    '_page.networkRequests': 'function',
    evaluateExpression: 'function',
    nonStallingEvaluateInExistingContext: 'function',
    'selectors.callOnSelector': 'function',
    'selectors.resolveFramesForSelector': 'function',
  }],
  ['BrowserBackend', () => backend, {
    '_context._onPageCreated': 'function',
    '_context._setCurrentTab': 'function',
    '_context.drainPendingUnhandledRejections': 'function',
    '_context.ensureBrowserContext': 'function',
    '_context.ensureTab': 'function',
    '_context.newTab': 'function',
    '_context.selectTab': 'function',
    '_context.tabs': 'function',
  }],
  ['Tab.prototype', () => core.tools.Tab.prototype, {
    _addLogEntry: 'function',
    _downloadStarted: 'function',
    _handleConsoleMessage: 'function',
    _raceAgainstModalStates: 'function',
    clearConsoleMessages: 'function',
    clearModalState: 'function',
    clearRequests: 'function',
    isCurrentTab: 'function',
    modalStates: 'function',
    targetLocator: 'function',
    targetLocators: 'function',
    waitForCompletion: 'function',
  }],
  ['Tab', () => tab, {
    '_mainDocumentStatus.status': 'number',
    '_requests.0.existingResponse': 'function',
    'actionTimeoutOptions.timeout': 'number',
    'navigationTimeoutOptions.timeout': 'number',
    'page.ariaSnapshotJSON': 'function',
    crashed: 'boolean',
    isolatedContext: 'string',
  }],
];

// A failure here is left for the tests below to name.
before(async () => {
  try {
    browser = await core.inprocess.playwright.chromium.launch({ executablePath, args: [] });
    context = await browser.newContext({ hasTouch: false });
    backend = new core.tools.BrowserBackend({ timeouts: { action: 5000, navigation: 30_000 } }, context, []);
    await backend.initialize({ cwd: process.cwd() });
    tab = await backend._context.newTab('named');
    await tab.page.route('**', route => route.fulfill({ body: 'a page' }));
    await tab.page.goto('http://localhost/');
  } catch (error) {
    console.error(error);
  }
});
after(() => browser?.close());

for (const [name, object, members] of OBJECTS) {
  for (const [member, type] of Object.entries(members)) {
    test(`${name} has ${member}`, () =>
      assert.equal(typeof member.split('.').reduce((owner, key) => owner?.[key], object()), type));
  }
}

const PHRASES = {
  skipUnloadedFrames: 'enter-frame >> body,frameset',
  LAST_TREE: 'this._lastAriaSnapshotForQuery = ariaSnapshot',
  'page/rows.js': 'if (!child.assignedSlot)',
  clickInOneCommand: 'this._performActions(progress2, [{ type: "pointerDown"',
  setFilesInAnyFrame: 'this._session.send("input.setFiles", {\n          context: this._session.sessionId',
  "setFilesInAnyFrame, for the input's frame": 'this._framePosition(handle._frame)',
  'pictures.js': 'PW_TEST_SCREENSHOT_NO_FONTS_READY',
  takeOverSnapshots: 'return injected.ariaSnapshotJSON(elements[0]',
  "the gate's CallLog, for a click": 'performing ${action.name} action',
  "the gate's CallLog, for a key": 'elementHandle.press("${key}")',
  "the gate's CallLog, for another try": 'retrying ${actionName} action',
};
for (const [reader, phrase] of Object.entries(PHRASES)) {
  test(`Playwright has the words that ${reader} looks for`, () =>
    assert.ok(fs.readFileSync(path.join(install, 'driver/package/lib/coreBundle.js'), 'utf8').includes(phrase)));
}

const scripts = path.join(install, 'server');
const sourceOf = script => fs.readFileSync(path.join(scripts, script), 'utf8');
const underscored = source => source.match(/(?<![\w$])_[A-Za-z]\w*/g) ?? [];

test('every underscore member in playwright.js is checked here', () => {
  const checked = [...OBJECTS.flatMap(([, , members]) => Object.keys(members)), ...Object.values(PHRASES)].flatMap(underscored);
  assert.deepEqual(underscored(sourceOf('playwright.js')).filter(member => !checked.includes(member)), []);
});

for (const script of fs.readdirSync(scripts, { recursive: true })) {
  if (!script.endsWith('.js') || script === 'playwright.js') continue;
  test(`${script} touches no underscore member and not the package`, () => {
    // That one is a key of Playwright's storage state, which is a published format.
    assert.deepEqual(underscored(sourceOf(script)).filter(name => name !== '_crHasCrossSiteAncestor'), []);
    assert.doesNotMatch(sourceOf(script), /require\((?!'(node:[\w/]+|\.\/[\w-]+)'\))/);
  });
}
