// The session's own clipboard. Chromium has one for all contexts and does not tell who wrote it, so nothing may read that one.
// A page can read it only through a key that pastes, and no such key reaches a page.
'use strict';
const { randomUUID } = require('node:crypto');
const { takeKeys } = require('./playwright');
const { isolated, sourceOf } = require('./page-scripts');
const devtools = require('./devtools');
const engine = require('./engine');
const focused = require('./focus');

const MARK = randomUUID(); // No page knows it, so none can claim to have copied.
const MAX_CHARS = 4 << 20;
const KEY_V = 86;
const KEY_INSERT = 45;
let content = []; // Each type, followed by its text.

devtools.listen((session, method, params) => {
  if (method !== 'Runtime.consoleAPICalled' || params.args[0]?.value !== MARK) return false;
  content = params.args.slice(1).map(({ value }) => String(value));
  if (content.join('').length > MAX_CHARS) content = [];
  return true;
});

const pastes = (keyCode, held) => (keyCode === KEY_V && (held.has('Control') || held.has('Meta'))) || (keyCode === KEY_INSERT && held.has('Shift'));

// The frame stops answering if its handler opens a dialog or the next page.
const paste = async (page, pasted) => Promise.allSettled((await focused(page)).map(frame => isolated(frame, 'paste', pasted)));

module.exports = {
  paste,
  empty: () => (content = []),
  initScript: () => (engine.sharesClipboard ? `(${sourceOf('copied')})(${JSON.stringify(MARK)});` : ''),
  follow: ({ page }) => engine.sharesClipboard && takeKeys(page, pastes, () => paste(page, content)),
};
