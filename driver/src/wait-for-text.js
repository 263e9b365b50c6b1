// Waits for a text to show or to go, in all the frames of a page, as a snapshot sees them.
'use strict';
const { setTimeout: sleep } = require('node:timers/promises');

const POLL_MILLIS = 100;

// Gives undefined where a frame that could not be asked leaves it open.
async function shows(page, words) {
  const inFrame = frame => frame.getByText(words).filter({ visible: true }).first().isVisible().catch(() => (frame.isDetached() ? false : undefined));
  // A frame with no address has never loaded, and would not answer.
  const asked = page.frames().filter(frame => frame.url()).map(inFrame);
  const answers = Promise.any(asked.map(async answer => ((await answer) ? true : Promise.reject())));
  return answers.catch(async () => ((await Promise.all(asked)).includes(undefined) ? undefined : false));
}

async function waitForText(page, { text, textGone }, timeout) {
  const ended = new AbortController();
  const until = async (words, wanted, said) => {
    // The page's own pause, unlike Node's, ends when the call is aborted.
    while ((await shows(page, words)) !== wanted && !ended.signal.aborted) await page.waitForTimeout(POLL_MILLIS);
    return `"${words}" is ${said}.`;
  };
  const late = sleep(timeout, null, ended).then(() => Promise.reject(new Error(`Timeout ${Math.round(timeout)}ms exceeded.`)));
  const waits = [text && until(text, true, 'there'), textGone && until(textGone, false, 'gone')].filter(Boolean);
  return Promise.race([...waits, late]).finally(() => ended.abort());
}

module.exports = { waitForText };
