// Everything taken from Playwright's package, whose version the installer pins by checksum, and every
// member that Playwright does not publish. test/internals.js names each one that an upgrade moves.
'use strict';
const fs = require('node:fs');
const core = require('../driver/package/lib/coreBundle');
const { z, PNG, jpegjs } = require('../driver/package/lib/utilsBundle');

const { chromium, firefox, webkit } = core.inprocess.playwright;
const { BrowserBackend, Tab, browserTools } = core.tools;
const nothing = () => {};

// Playwright's public objects stand for server-side ones, which live in this process too.
const inner = object => object._connection.toImpl(object);

const dispatcherOf = ({ _connection: connection, _guid: guid }) => connection.toImpl(connection)._dispatcherByGuid.get(guid);

const unhurried = work => work(core.server.nullProgress);

// Replacing a method that has moved would silently do nothing.
function replace(object, name, replacementFor) {
  if (typeof object[name] !== 'function') throw new Error(`Playwright no longer has ${name}`);
  object[name] = replacementFor(object[name]);
}

// --- The browser

// Calls `prepare(devtools, flags)` for each Chromium before its launch returns, whoever launches it.
function onLaunch(prepare) {
  replace(Object.getPrototypeOf(inner(chromium)), 'connectToTransport', connect => async function (transport, options, ...rest) {
    const browser = await connect.call(this, transport, options, ...rest);
    await prepare(devtoolsOf(browser._connection), options.originalLaunchOptions.args ?? []);
    return browser;
  });
}

// Chromium would show a PDF in a viewer that no snapshot can read.
function downloadPdfs() {
  replace(Object.getPrototypeOf(inner(chromium)), 'prepareUserDataDir', () => (options, directory) => {
    fs.mkdirSync(`${directory}/Default`, { recursive: true });
    fs.writeFileSync(`${directory}/Default/Preferences`, JSON.stringify({ plugins: { always_open_pdf_externally: true } }));
  });
}

// Chromium sometimes announces a response's raw headers and never sends them, and Playwright would wait for ever.
// The response then counts as having set no cookie, so that its cookies are not taken for the site's own.
function limitWaitForRawHeaders(millis) {
  replace(Object.getPrototypeOf(inner(chromium)), 'launch', launch => async function (...args) {
    const browser = await launch.apply(this, args);
    browser.on('context', context => context.on('response', response => setTimeout(() => response.setRawResponseHeaders(null), millis).unref()));
    return browser;
  });
}

// Chromium's DevTools protocol, for all sessions at once. The browser's own session is ''.
function devtoolsOf({ _transport: transport, _sessions: sessions, rootSession }) {
  return {
    send: (session, method, params) => (sessions.get(session) ?? rootSession.createChildSession(session)).send(method, params),
    // A listener hears each event before Playwright does, and keeps it from Playwright by returning true.
    listen: listener =>
      replace(transport, 'onmessage', deliver => message =>
        (message.method && listener(message.sessionId ?? '', message.method, message.params) === true) || deliver(message)),
  };
}

const processOf = browser => inner(browser).options.browserProcess.process;
const ffmpegPath = () => core.registry.registry.findExecutable('ffmpeg').executablePath();

// --- Firefox

// Its WebDriver BiDi events come the same way, with no session.
const listenToFirefox = (browser, listener) => devtoolsOf(inner(browser)._connection).listen(listener);

// Firefox counts clicks only within one command, so Playwright's double click would be two single ones.
function clickInOneCommand(page) {
  replace(inner(page).mouse, 'click', click => async function (progress, x, y, options = {}) {
    if (!(options.clickCount > 1)) return click.call(this, progress, x, y, options);
    const button = ['left', 'middle', 'right'].indexOf(options.button ?? 'left');
    const once = [{ type: 'pointerDown', button }, { type: 'pointerUp', button }];
    await this.move(progress, x, y);
    await this._raw._performActions(progress, Array(options.clickCount).fill(once).flat());
  });
}

// Playwright would look for a file input in the main frame only.
function setFilesInAnyFrame(page) {
  replace(inner(page).delegate, 'setInputFilePaths', set => function (progress, input, paths) {
    const ofFrame = Object.create(this._session, { sessionId: { value: input._frame._id } });
    return set.call({ _session: ofFrame }, progress, input, paths);
  });
}

const mendFirefoxPage = page => [clickInOneCommand, setFilesInAnyFrame].forEach(mend => mend(page));

// --- Frames and contexts

// Both reject at once, rather than wait, while a dialog or a navigation holds the frame.
const evaluateInPage = (frame, source) => inner(frame).nonStallingEvaluateInExistingContext(source, 'main');
const evaluateIsolated = (frame, source) => inner(frame).nonStallingEvaluateInExistingContext(source, 'utility');

const idOf = frame => inner(frame)._id;

// Calls a function with the matching elements and Playwright's own helpers, in an isolated world. No ref changes.
async function callOnElements(page, selector, source, argument) {
  const { selectors } = inner(page.mainFrame());
  // A selector that names certain engines would move the call, and its argument, into the page's own world.
  const places = await selectors.resolveFramesForSelector({ selector });
  if (places.some(({ info }) => info.world !== 'utility')) throw new Error('Unknown engine: those of React and Vue cannot be used');
  const found = await selectors.callOnSelector({ selector }, source, argument);
  return { result: found?.result, frameId: found?.frame._id };
}

// The public storageState() opens a hidden tab for every origin ever visited; this asks only tabs.
function storageOfTabs(context, origins) {
  const open = origins.filter(origin => context.pages().some(page => page.url().startsWith(origin + '/')));
  const narrowed = Object.create(inner(context), { _origins: { value: new Set(open) } });
  replace(narrowed, 'cookies', () => () => []);
  replace(narrowed, 'visitOrigins', () => nothing);
  return narrowed.storageState({ race: promise => promise }, { indexedDB: true });
}

// Evaluates a script on each origin, in a page that is no tab and sends no request.
async function inUnseenPages(context, origins, scriptFor) {
  const results = [];
  if (!origins.length) return results;
  await unhurried(progress =>
    inner(context).visitOrigins(progress, origins, async (frame, origin) =>
      results.push(await frame.evaluateExpression(progress, scriptFor(origin), { world: 'utility' }))));
  return results;
}

// The public setStorageState() would empty the cookies and every other origin too.
function restoreOrigins(context, origins) {
  const narrowed = Object.create(inner(context), { _origins: { value: new Set(), writable: true } });
  narrowed.newPage = (...args) => inner(context).newPage(...args);
  return unhurried(progress => narrowed.setStorageState(progress, { origins }, 'initial'));
}

// For a context that had to be made before the browser's version was known.
const setUserAgent = (context, userAgent) => inner(context).setUserAgent(userAgent);

// Playwright refuses to tap unless the whole context emulates a touch screen; Chromium does not.
async function withTouch(context, action) {
  const options = inner(context)._options;
  const { hasTouch } = options;
  options.hasTouch = true;
  await action().finally(() => (options.hasTouch = hasTouch));
}

// A snapshot would wait out its whole time-out for a frame that has never loaded, such as a lazy one.
function skipUnloadedFrames(page) {
  replace(Object.getPrototypeOf(inner(page.mainFrame()).selectors), 'callOnSelector', call => async function (target, ...rest) {
    const ofFrame = target.selector.endsWith('enter-frame >> body,frameset');
    const frames = ofFrame ? await this.resolveFramesForSelector(target) : [];
    return frames.some(({ frame }) => !frame.url()) ? null : call.call(this, target, ...rest);
  });
}

// Where Playwright's helpers in a page keep the latest tree, with its elements.
const LAST_TREE = '_lastAriaSnapshotForQuery';

// Each frame's snapshot is taken by a script of ours, which returns text: Chromium refuses to send a value that is
// nested 300 deep, which a tree of about 60 levels is, and Playwright would try again until its time-out.
const snapshots = { script: '', options: {} };
function takeOverSnapshots(page) {
  replace(Object.getPrototypeOf(inner(page.mainFrame()).selectors), 'callOnSelector', call => async function (target, script, argument) {
    if (typeof script === 'string' || !String(script).includes('injected.ariaSnapshotJSON(')) return call.call(this, target, script, argument);
    const found = await call.call(this, target, snapshots.script, { ...argument, ...snapshots.options, lastTree: LAST_TREE });
    return found && { ...found, result: JSON.parse(found.result) };
  });
}

// An error's call log tells whether a click was sent. This makes it tell the same of a key.
function logKeys(page) {
  replace(Object.getPrototypeOf(inner(page).keyboard), 'down', down => function (progress, key) {
    if (!/^(Alt|Control|Meta|Shift)/.test(key)) progress.log('  performing key action');
    return down.call(this, progress, key);
  });
}

// Fails each call that is under way on the page or in its frames.
const abortCalls = page => dispatcherOf(page)?.stopPendingOperations(new Error('aborted'));

// The classes that these change can be reached only through a page.
let mended = false;
function mendPages(page) {
  if (!mended) [skipUnloadedFrames, takeOverSnapshots, logKeys].forEach(mend => mend(page));
  mended = true;
}

// --- What Playwright keeps

// Playwright keeps a page's last 200 messages and 200 errors, but a handle to every value that was ever logged.
// Here it gets only text, and that as `fit(text)` returns it. The result counts the entries that it has let go.
function keepConsoleAsText(page, fit) {
  const own = inner(page);
  const kept = () => own.consoleMessages('all').length + own.pageErrors('all').length;
  const lost = { count: 0 };
  const counting = add => {
    const before = kept();
    add();
    lost.count += before + 1 - kept();
  };
  replace(own, 'addConsoleMessage', add => (worker, type, values, location, text, time) => {
    const line = fit(text ?? values.map(value => value.preview()).join(' '));
    counting(() => add.call(own, worker, type, [], { ...location, url: fit(location.url) }, line, time));
  });
  replace(own, 'addPageError', add => ({ name, message, stack }, location) => {
    const error = Object.assign(new Error(fit(message)), { name: fit(name), stack: fit(stack) });
    counting(() => add.call(own, error, { ...location, url: fit(location.url) }));
  });
  // The tab's listener is idle, and would have each message copied for it.
  page.listeners('console').forEach(listener => page.off('console', listener));
  return lost;
}

// Lets go of a request or a dialog that has ended. Playwright would keep 10,000 of each, whatever their size.
function release(object) {
  const dispatcher = dispatcherOf(object);
  const recent = dispatcher?._object.frame?.()?._page.networkRequests() ?? [];
  if (recent.includes(dispatcher?._object)) recent.splice(recent.indexOf(dispatcher._object), 1);
  dispatcher?._dispose('gc');
}

// --- The official MCP server's tabs and tools

// Returns the object that holds the tabs. A new page becomes a tab only if `admit(page)` says so.
async function startServer(config, context, { admit, beforeNewTab, onTab, replaced }) {
  const backend = new BrowserBackend(config, context, []);
  await backend.initialize({ cwd: process.cwd() });
  const server = backend._context;
  replace(server, 'newTab', newTab => async isolatedContext => {
    beforeNewTab();
    return newTab.call(server, isolatedContext);
  });
  replace(server, '_onPageCreated', register => (page, isolatedContext) => {
    if (!admit(page)) return;
    register.call(server, page, isolatedContext);
    onTab(Tab.forPage(page));
  });
  // Its own answer to a crash is to close the tab in silence, and to open one at the end, in the signed-in context.
  replace(server, 'ensureTab', ensureTab => async () => {
    await server.ensureBrowserContext();
    await replaced();
    return ensureTab.call(server);
  });
  // It would keep each of these for a reply that it never writes.
  process.on('unhandledRejection', () => server.drainPendingUnhandledRejections());
  return server;
}

// Gives a tab's index, and its being the current one, to the tab of another page, which is returned.
function swapTabs(server, tab, page) {
  const tabs = server.tabs();
  const other = Tab.forPage(page);
  const [from, to] = [tabs.indexOf(tab), tabs.indexOf(other)];
  if (from < 0 || to < 0) return undefined;
  [tabs[from], tabs[to]] = [other, tab];
  if (tab.isCurrentTab()) server._setCurrentTab(other);
  return other;
}

// Tabs then write no log, leave downloads and targets to us, and do not wait by the clock.
function takeOverTabs({ onDownload, locate }) {
  replace(Tab.prototype, '_addLogEntry', () => nothing);
  replace(Tab.prototype, '_handleConsoleMessage', () => nothing);
  replace(Tab.prototype, '_downloadStarted', () => async download => onDownload(download));
  replace(Tab.prototype, 'waitForCompletion', () => async function (action) {
    await raceAgainstDialogs(this, action);
  });
  replace(Tab.prototype, 'targetLocators', () => function (wanted) {
    return Promise.all(wanted.map(({ target }) => locate(this.page, target)));
  });
}

// Ends when the action does, or as soon as a dialog or a file chooser opens.
const raceAgainstDialogs = (tab, action) => tab._raceAgainstModalStates(action);
// The tab's own list, not a copy.
const requestLog = tab => tab._requests;
const documentStatus = tab => tab._mainDocumentStatus?.status;

const codecs = {
  png: { decode: data => PNG.sync.read(data), encode: image => PNG.sync.write(image) },
  jpeg: { decode: data => jpegjs.decode(data, { maxMemoryUsageInMB: 2048, maxResolutionInMP: 200 }), encode: image => jpegjs.encode(image, 80).data },
  webp: { decode: core.utils.decodeWebp, encode: core.utils.encodeWebp },
  scale: core.iso.scaleImageToSize,
};

const jsonSchema = schema => z.toJSONSchema(schema, { io: 'input' });
const toSelector = target => core.iso.locatorOrSelectorAsSelector('javascript', target, 'data-testid');

module.exports = {
  chromium,
  firefox,
  webkit,
  onLaunch,
  limitWaitForRawHeaders,
  processOf,
  ffmpegPath,
  listenToFirefox,
  mendFirefoxPage,
  evaluateInPage,
  evaluateIsolated,
  idOf,
  callOnElements,
  storageOfTabs,
  inUnseenPages,
  restoreOrigins,
  setUserAgent,
  withTouch,
  abortCalls,
  LAST_TREE,
  snapshots,
  downloadPdfs,
  codecs,
  mendPages,
  keepConsoleAsText,
  release,
  startServer,
  swapTabs,
  takeOverTabs,
  raceAgainstDialogs,
  requestLog,
  documentStatus,
  officialTools: browserTools,
  jsonSchema,
  toSelector,
};
