// Chromium with an unpacked extension. That runs only in the profile's own context, so the session uses that one.
'use strict';
const { chromium, downloadPdfs, setUserAgent } = require('./playwright');
const { launchOptions, mayShow } = require('./engine');

async function launch(options) {
  downloadPdfs();
  const context = await chromium.launchPersistentContext('', {
    ...launchOptions(options),
    ...options.context,
    // The last rule that matches counts, and Playwright would put this one after ours.
    proxy: options.proxy && { ...options.proxy, bypass: `<-loopback>,${options.proxy.bypass}` },
    chromiumSandbox: options.sandbox,
    args: [...options.flags, '--enable-unsafe-extension-debugging'],
    ignoreDefaultArgs: ['--disable-extensions'],
  });
  // Unlike --load-extension, this says why it fails, and Google's own builds have it.
  const session = await context.browser().newBrowserCDPSession();
  await session.send('Extensions.loadUnpacked', { path: options.extension });
  return context.browser();
}

async function newContext(browser, { userAgent }) {
  const [context] = browser.contexts();
  await setUserAgent(context, userAgent);
  return context;
}

module.exports = { launch, newContext, mayShow: url => mayShow(url) || url.startsWith('chrome-extension:') };
