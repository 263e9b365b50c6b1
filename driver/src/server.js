// Runs as the browser user and answers the gate's sessions, which share one pipe. It drives Playwright
// and reports facts; what may be done or shown is decided in Java.
'use strict';
const fs = require('node:fs');
const path = require('node:path');
const v8 = require('node:v8');
const { addSelectorEngine, countObjectsByContext } = require('./playwright');
const { sourceOf } = require('./page-scripts');
const frames = require('./frames');
const freshCopy = require('./fresh-copy');
const hub = require('./hub');
require('./oversize');
const networkProcess = require('./network-process');

const PING = 0;
const UNREADABLE = Buffer.alloc(1);
const sessions = new Map();

function begin(number) {
  const directory = fs.mkdtempSync(path.resolve('session-'));
  const say = (message, bytes) => {
    if (message.id) networkProcess.exitIfLost();
    if (sessions.has(number)) frames.write(number, message, bytes);
  };
  // The gate closes a session on a frame that it cannot read. Until then its calls still come, so the session stays.
  const fail = () => sessions.has(number) && frames.write(number, undefined, UNREADABLE);
  const session = { directory, ...freshCopy('./session').begin({ say, directory, fail }) };
  sessions.set(number, session);
  return session;
}

// The answer tells the gate that no context uses the session's relay any more.
async function end(number) {
  const session = sessions.get(number);
  if (sessions.delete(number)) {
    await session.close();
    await fs.promises.rm(session.directory, { recursive: true, force: true, maxRetries: 3 });
  }
  frames.write(number);
}

// Playwright makes a regular expression of an agent's glob, and runs it on the one thread that all sessions share.
// With this flag, V8 finishes one that backtracks too much in linear time.
v8.setFlagsFromString('--enable-experimental-regexp-engine-on-excessive-backtracks');
countObjectsByContext();
addSelectorEngine('pinned', sourceOf('pinned'));
// An action that lost its race against a dialog may still fail later.
process.on('unhandledRejection', () => {});
frames.read((number, message, bytes) => {
  if (number === PING) hub.ping().then(() => frames.write(PING));
  else if (!message) end(number);
  else (sessions.get(number) ?? begin(number)).answer(message, bytes);
});
