// Starts the browser with a session in a new context.
'use strict';
const fs = require('node:fs');
const path = require('node:path');
const { ffmpegPath, onLaunch, processOf } = require('./playwright');
const { setInitScripts } = require('./enter');
const cookies = require('./cookies');
const engine = require('./engine');
const events = require('./events');
const live = require('./live');
const network = require('./network');
const state = require('./state');
const tabs = require('./tabs');
const traffic = require('./traffic');

let launched;
const answerPings = [];

async function launchBrowser(options) {
  linkFfmpeg();
  const browser = await engine.launch(options);
  // The launcher ends this process group, even if Node is killed or Chromium hangs.
  fs.writeFileSync('browser.pid', String(processOf(browser).pid));
  browser.on('disconnected', () => process.exit());
  return browser;
}

// If it fails, `start` says so.
const launch = options => void (launched ??= launchBrowser(options));

async function start(options) {
  launch(options);
  events.reserveFor(options.siteOrigins);
  const browser = await launched;
  if (options.holds) await traffic.start(options.holds);
  live.context = await engine.newContext(browser, {
    userAgent: options.defaultUserAgent?.replace('MAJOR', parseInt(browser.version())),
    httpCredentials: options.httpLogins.length ? options.httpLogins : undefined,
    ...options.context,
    storageState: { ...options.state, cookies: [] },
  });
  if (options.bindsCookies) await cookies.bindIn(browser);
  await cookies.write(options.state.cookies);
  network.followCookies(live.context);
  state.follow(live.context);
  await setInitScripts(options.initScripts);
  live.timeouts = options.timeouts;
  await tabs.start(options);
}

// Video needs ffmpeg where Playwright would have downloaded its own.
function linkFfmpeg() {
  if (!fs.existsSync('/usr/bin/ffmpeg')) return;
  fs.mkdirSync(path.dirname(ffmpegPath()), { recursive: true });
  fs.symlinkSync('/usr/bin/ffmpeg', ffmpegPath());
}

// Under a flood, Chromium's answer waits behind its events, each of which shows as well that it lives.
onLaunch(devtools => devtools.listen(() => answerPings.splice(0).forEach(answer => answer())));

const ping = () =>
  new Promise((answer, fail) => {
    answerPings.push(answer);
    live.context.cookies('https://ping.invalid').then(() => answerPings.splice(0).forEach(each => each()), fail);
  });

module.exports = { methods: { launch, start, ping } };
