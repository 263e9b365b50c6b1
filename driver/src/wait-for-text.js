// Waits for a text to show or to go, in all the frames of a page, as a snapshot sees them.
'use strict';
const { setTimeout: sleep } = require('node:timers/promises');

const POLL_MILLIS = 100;

// Gives undefined where a frame that could not be asked leaves it open.
async function shows(page, find) {
  const inFrame = frame => find(frame).filter({ visible: true }).first().isVisible().catch(() => (frame.isDetached() ? false : undefined));
  // A frame with no address has never loaded, and would not answer.
  const asked = page.frames().filter(frame => frame.url()).map(inFrame);
  const answers = Promise.any(asked.map(async answer => ((await answer) ? true : Promise.reject())));
  return answers.catch(async () => ((await Promise.all(asked)).includes(undefined) ? undefined : false));
}

// Each goal is `{find, wanted, said}`. The first that is reached gives its `said`.
async function waitForAny(page, goals, timeout) {
  const ended = new AbortController();
  const until = async ({ find, wanted, said }) => {
    // The page's own pause, unlike Node's, ends when the call is aborted.
    while ((await shows(page, find)) !== wanted && !ended.signal.aborted) await page.waitForTimeout(POLL_MILLIS);
    return said;
  };
  const late = sleep(timeout, null, ended).then(() => Promise.reject(new Error(`Timeout ${Math.round(timeout)}ms exceeded.`)));
  return Promise.race([...goals.map(until), late]).finally(() => ended.abort());
}

function waitForText(page, { text, textGone }, timeout) {
  const goal = (words, wanted) => (words ? { find: frame => frame.getByText(words), wanted, said: `"${words}" is ${wanted ? 'there' : 'gone'}.` } : []);
  return waitForAny(page, [goal(text, true), goal(textGone, false)].flat(), timeout);
}

// The shell and flows name the text that they wait for by such a selector.
const isShownText = selector => /^internal:text=.* >> visible=true$/s.test(selector);

const waitForShownText = (page, selector, state, timeout) =>
  waitForAny(page, [{ find: frame => frame.locator(selector), wanted: !/hidden|detached/.test(state) }], timeout);

module.exports = { waitForText, isShownText, waitForShownText };
