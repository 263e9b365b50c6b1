// Launches the one browser that all sessions share. The gate gives each of them the same options.
'use strict';
const fs = require('node:fs');
const path = require('node:path');
const { ffmpegPath, processOf } = require('./playwright');
const engine = require('./engine');

let launched;

// Video needs ffmpeg where Playwright would have downloaded its own.
function linkFfmpeg() {
  if (!fs.existsSync('/usr/bin/ffmpeg')) return;
  fs.mkdirSync(path.dirname(ffmpegPath()), { recursive: true });
  fs.symlinkSync('/usr/bin/ffmpeg', ffmpegPath());
}

async function launch(options) {
  linkFfmpeg();
  const browser = await engine.launch(options);
  // The launcher ends this process group, even if Node is killed or Chromium hangs.
  fs.writeFileSync('browser.pid', String(processOf(browser).pid));
  browser.on('disconnected', () => process.exit());
  return browser;
}

module.exports = options => (launched ??= launch(options));
