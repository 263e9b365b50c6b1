// Starts Chromium with a session in a new context, and holds the server's tabs.
'use strict';
const fs = require('node:fs');
const path = require('node:path');
const { chromium, ffmpegPath, processOf, skipUnloadedFrames, startServer } = require('./playwright');
const { pageScript } = require('./page-scripts');
const events = require('./events');
const live = require('./live');
const network = require('./network');
require('./local-network');

// chrome-error is Chromium's page for a failed load.
const WEB_PAGE = /^(https?:|about:blank|blob:|data:|chrome-error:|$)/;

async function start(options) {
  linkFfmpeg();
  events.reserveFor(options.siteOrigins ?? []);
  const browser = await chromium.launch({
    executablePath: options.executable,
    chromiumSandbox: options.sandbox,
    args: options.flags,
    headless: !options.display,
    env: { ...process.env, DISPLAY: options.display },
  });
  // The launcher ends this process group, even if Node is killed or Chromium hangs.
  fs.writeFileSync('browser.pid', String(processOf(browser).pid));
  browser.on('disconnected', () => process.exit());
  if (options.writeExceptions) await network.refuseWrites(browser, options.writeExceptions);

  live.context = await browser.newContext({
    userAgent: options.defaultUserAgent?.replace('MAJOR', parseInt(browser.version())),
    httpCredentials: options.httpLogins?.length ? options.httpLogins : undefined,
    ...options.context,
    storageState: options.state,
  });
  network.followCookies(live.context);
  for (const script of options.initScripts) await live.context.addInitScript(script);
  const config = {
    webmcp: false,
    timeouts: options.timeouts,
    browser: { contextOptions: options.context, initScript: [pageScript('activity')] },
  };
  live.server = await startServer(config, live.context, tabRules(options.maxTabs));
}

function tabRules(maxTabs) {
  const full = () => live.server.tabs().length >= maxTabs;
  let count = 0;
  return {
    beforeNewTab() {
      if (full()) throw new Error(`max_tabs allows ${maxTabs} tabs; close one first`);
    },
    admit(page) {
      if (!full()) return true;
      live.closedTabs++;
      page.close();
      return false;
    },
    onTab(tab) {
      const { page } = tab;
      tab.id = ++count;
      skipUnloadedFrames(page);
      network.follow(tab);
      page.on('framenavigated', () => WEB_PAGE.test(page.url()) || page.close());
    },
  };
}

async function reopen({ urls, current, timeout }) {
  const loads = [];
  for (const url of urls) {
    const tab = await live.server.newTab();
    loads.push(tab.page.goto(url, { timeout }));
  }
  await Promise.allSettled(loads);
  await live.server.selectTab(current);
}

// Video needs ffmpeg where Playwright would have downloaded its own.
function linkFfmpeg() {
  if (!fs.existsSync('/usr/bin/ffmpeg')) return;
  fs.mkdirSync(path.dirname(ffmpegPath()), { recursive: true });
  fs.symlinkSync('/usr/bin/ffmpeg', ffmpegPath());
}

const ping = async () => void (await live.context.cookies('https://ping.invalid'));

async function stop() {
  const { page } = await live.server.ensureTab();
  const session = await page.context().newCDPSession(page);
  await session.send('Page.stopLoading');
  session.detach();
}

module.exports = { methods: { start, reopen, ping, stop } };
