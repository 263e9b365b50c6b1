// Checks that an action has left its control as was asked. A page may undo it a moment later, so the checks wait until it is at rest.
'use strict';
const { setTimeout: sleep } = require('node:timers/promises');
const events = require('./events');

const ANSWER_MILLIS = 3000;
let checks = [];

// `fault()` gives a word that the gate's ActionFaults knows, or nothing. `field` is the control's index in a form.
const expect = (fault, field) => checks.push({ fault, field });

async function check() {
  await Promise.all(checks.splice(0).map(async ({ fault, field = '' }) => {
    const word = await Promise.race([fault(), sleep(ANSWER_MILLIS, 'unchecked', { ref: false })]);
    if (word) events.report({ kind: 'fault', url: '', value: `${word} ${field}`.trim(), ofTab: true });
  }));
}

module.exports = { expect, check, forget: () => (checks = []) };
