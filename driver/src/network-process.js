// Chromium replaces its network process if that dies, and says nothing. Every context has then lost its cookies,
// and a form that was on its way looks as if it had never been sent. So the driver ends, as if Chromium had died.
'use strict';
const fs = require('node:fs');
const { onLaunch } = require('./playwright');

let watched;

// A dying process loses its command line before its connections close.
function runs(pid) {
  try {
    return fs.readFileSync(`/proc/${pid}/cmdline`).length > 0;
  } catch (error) {
    return !['ENOENT', 'ESRCH'].includes(error.code);
  }
}

async function find(devtools) {
  await devtools.send('', 'Storage.getCookies'); // Only a running network process answers this.
  const { processInfo } = await devtools.send('', 'SystemInfo.getProcessInfo');
  watched = processInfo.find(({ type, id }) => type === 'network.mojom.NetworkService' && runs(id))?.id;
}

onLaunch(devtools => void find(devtools));

module.exports = { exitIfLost: () => watched && !runs(watched) && process.exit() };
