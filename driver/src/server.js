// Runs as the browser user and answers the gate, one JSON object a line. It drives Playwright
// and reports facts; what may be done or shown is decided in Java.
'use strict';
const readline = require('node:readline');
const engine = require('./engine');
const whereabouts = require('./whereabouts');

const methods = {
  ...require('./browser').methods,
  ...require('./tabs').methods,
  ...require('./state').methods,
  ...require('./enter').methods,
  ...whereabouts.methods,
  ...require('./targets').methods,
  ...require('./tools').methods,
  ...require('./actions').methods,
  ...require('./observe').methods,
  ...require('./pictures').methods,
  ...require('./fill').methods,
  ...require('./receivers').methods,
  ...require('./network').methods,
  ...require('./traffic').methods,
  ...require('./files').methods,
  ...require('./watch').methods,
};

async function answer({ id, method, params }) {
  whereabouts.count(method, params);
  try {
    return JSON.stringify({ id, result: await methods[method](params) });
  } catch (error) {
    return JSON.stringify({ id, error: engine.reword(String(error?.message ?? error)) });
  }
}

// An action that lost its race against a dialog may still fail later.
process.on('unhandledRejection', () => {});
process.stdout.on('error', () => process.exit());
readline
  .createInterface({ input: process.stdin })
  .on('line', async line => process.stdout.write((await answer(JSON.parse(line))) + '\n'))
  .on('close', () => process.exit());
