// The scripts in page/, which run inside a frame.
'use strict';
const fs = require('node:fs');
const path = require('node:path');
const { setTimeout: sleep } = require('node:timers/promises');
const { evaluateIsolated } = require('./playwright');
const { caughtUp } = require('./hub');

const FRAME_MILLIS = 3000;
const sources = {};

// Such a script gets these others as its last arguments.
const HELPERS = { tree: ['rows', 'looks', 'mends'], inspect: ['headers'] };

const read = name => fs.readFileSync(path.join(__dirname, 'page', name + '.js'), 'utf8');
const compose = name => (HELPERS[name] ? `(...given) => (\n${read(name)})(...given, \n${HELPERS[name].map(read).join(',\n')})` : read(name));
const sourceOf = name => (sources[name] ??= compose(name));

// Runs page/NAME.js in a world of its own, which the page's script cannot alter.
async function isolated(frame, name, argument) {
  return JSON.parse(await evaluateIsolated(frame, `JSON.stringify((${sourceOf(name)})(${JSON.stringify(argument)}))`));
}

// Gives null for a frame that cannot be asked just now.
function inFrame(frame, script, argument) {
  if (!frame.url()) return Promise.resolve(undefined);
  const gone = () => (frame.isDetached() ? undefined : null);
  return Promise.race([isolated(frame, script, argument), sleep(FRAME_MILLIS, null, { ref: false })]).catch(gone);
}

// Whether a frame answers just now. It does not while it is busy, loading the next page, or under a dialog.
const answers = frame =>
  Promise.race([evaluateIsolated(frame, 'true'), sleep(FRAME_MILLIS, false, { ref: false })]).catch(() => false);

// Whether a frame is busy. One that is loading or under a dialog refuses at once. An answer can wait behind another session's events.
const isBusy = frame =>
  Promise.race([evaluateIsolated(frame, 'false'), caughtUp().then(() => sleep(FRAME_MILLIS, null, { ref: false })).then(caughtUp).then(() => true)]).catch(() => false);

module.exports = { sourceOf, isolated, inFrame, answers, isBusy };
