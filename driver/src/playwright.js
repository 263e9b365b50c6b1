// Everything taken from Playwright's package, whose version the installer pins by checksum.
'use strict';
const fs = require('node:fs');
const path = require('node:path');
const core = require('../driver/package/lib/coreBundle');
const { z } = require('../driver/package/lib/utilsBundle');

const inner = object => object._connection.toImpl(object);
const pageScript = name => path.join(__dirname, 'page', name + '.js');
const sources = {};

// Both reject at once, rather than wait, while a dialog or a navigation holds the frame.
const inPage = (frame, source) => inner(frame).nonStallingEvaluateInExistingContext(source, 'main');

// Runs page/NAME.js in a world of its own, which the page's script cannot alter.
async function isolated(frame, name, argument) {
  sources[name] ??= fs.readFileSync(pageScript(name), 'utf8');
  const call = `JSON.stringify((${sources[name]})(${JSON.stringify(argument)}))`;
  return JSON.parse(await inner(frame).nonStallingEvaluateInExistingContext(call, 'utility'));
}

// The public storageState() opens a hidden tab for every origin ever visited; this asks only tabs.
function storageOfTabs(context, origins) {
  const open = origins.filter(origin => context.pages().some(page => page.url().startsWith(origin + '/')));
  const narrowed = Object.create(inner(context), {
    _origins: { value: new Set(open) },
    cookies: { value: () => [] },
    visitOrigins: { value: () => {} },
  });
  return narrowed.storageState({ race: promise => promise }, { indexedDB: true });
}

// Playwright refuses to tap unless the whole context emulates a touch screen; Chromium does not.
async function withTouch(context, action) {
  const options = inner(context)._options;
  const { hasTouch } = options;
  options.hasTouch = true;
  await action().finally(() => (options.hasTouch = hasTouch));
}

// A snapshot would wait out its whole time-out for a frame that has never loaded, such as a lazy one.
function skipUnloadedFrames(page) {
  const selectors = Object.getPrototypeOf(inner(page.mainFrame()).selectors);
  const call = (selectors.originalCall ??= selectors.callOnSelector);
  selectors.callOnSelector = async function (target, ...rest) {
    const ofFrame = target.selector.endsWith('enter-frame >> body,frameset');
    const frames = ofFrame ? await this.resolveFramesForSelector(target) : [];
    return frames.some(({ frame }) => !frame.url()) ? null : call.call(this, target, ...rest);
  };
}

module.exports = {
  skipUnloadedFrames,
  withTouch,
  chromium: core.inprocess.playwright.chromium,
  mcp: core.tools,
  ffmpegPath: () => core.registry.registry.findExecutable('ffmpeg').executablePath(),
  jsonSchema: schema => z.toJSONSchema(schema, { io: 'input' }),
  toSelector: target => core.iso.locatorOrSelectorAsSelector('javascript', target, 'data-testid'),
  processOf: browser => inner(browser).options.browserProcess.process,
  inPage,
  isolated,
  pageScript,
  storageOfTabs,
};
