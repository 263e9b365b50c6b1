// The keyboard of one action. Keys go to the focus, so it sees to it that they stay in frames for which `isCleared(frameId)` holds.
'use strict';
const { idOf } = require('./playwright');
const { throwIfAborted, unlessAborted } = require('./aborts');
const focused = require('./focus');

module.exports = (page, isCleared) => {
  const frameIds = () => page.frames().map(idOf);
  const allCleared = () => frameIds().every(isCleared);

  async function requireClearedFocus(refusal = 'the keys would go to a frame of another origin; name a field as the target') {
    if (allCleared()) return;
    const holders = await unlessAborted(focused(page));
    if (!holders.map(idOf).every(isCleared)) throw new Error(refusal);
  }

  // One key, such as Enter on a link, can bring another origin's page under the rest.
  async function type(text) {
    const cleared = frameIds().filter(isCleared);
    await requireClearedFocus();
    for (const key of text) {
      throwIfAborted();
      if (!cleared.every(isCleared)) await requireClearedFocus('a page of another origin has taken the focus, so the rest of the text was not typed; look at the page');
      await page.keyboard.type(key);
    }
  }

  return { allCleared, requireClearedFocus, type };
};
