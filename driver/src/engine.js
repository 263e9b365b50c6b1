// What differs from one browser to another, as Chromium does it. Only signed-out.js replaces any of it.
'use strict';
const { chromium, downloadPdfs, takeProxyRules } = require('./playwright');

// A middle click would paste what was last selected in any session. Only the last such flag counts, so this repeats Playwright's.
const BLINK_SETTINGS = '--blink-settings=middleClickPasteAllowed=false,primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4';

// Playwright's options for any browser.
const launchOptions = ({ executable, display }) => ({
  executablePath: executable,
  headless: !display,
  env: { ...process.env, DISPLAY: display },
});

function launch(options) {
  downloadPdfs();
  takeProxyRules();
  // Without that protection, one page's loop of pushState stalls the whole browser.
  const ignoreDefaultArgs = ['--disable-ipc-flooding-protection'];
  return chromium.launch({ ...launchOptions(options), chromiumSandbox: options.sandbox, args: [...options.flags, BLINK_SETTINGS], ignoreDefaultArgs });
}

async function stopLoading(page) {
  const session = await page.context().newCDPSession(page);
  await session.send('Page.stopLoading');
  session.detach();
}

// Playwright's own back and forward do not tell when there was nowhere to go.
async function travel(page, way, limit, step) {
  const session = await page.context().newCDPSession(page);
  const { entries, currentIndex } = await session.send('Page.getNavigationHistory').finally(() => session.detach());
  if (!entries[currentIndex + step]) throw new Error('no history');
  await page[way]({ waitUntil: 'commit', ...limit });
}

module.exports = {
  launchOptions,
  launch,
  newContext: (browser, options) => browser.newContext(options),
  stopLoading,
  travel,
  // Whether other sessions use the browser's clipboard too.
  sharesClipboard: true,
  // The text of an error, in the form that the gate knows.
  reword: text => text,
  // chrome-error is Chromium's page for a failed load.
  mayShow: url => /^(https?:|about:blank|blob:|data:|chrome-error:|$)/.test(url),
};
