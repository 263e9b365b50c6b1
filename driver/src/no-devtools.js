// What Chromium does through DevTools, for the browsers that have none.
'use strict';

// A page that has come in the meantime ends the script.
const stopLoading = page => page.evaluate('stop()').catch(() => {});

// Playwright gives null both when there was nowhere to go, and for a step within one document.
async function travel(page, way, limit) {
  let moved = false;
  const note = frame => (moved ||= frame === page.mainFrame());
  page.on('framenavigated', note);
  await page[way]({ waitUntil: 'commit', ...limit }).finally(() => page.off('framenavigated', note));
  if (!moved) throw new Error('no history');
}

module.exports = { stopLoading, travel };
