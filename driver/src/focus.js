// Tells which frames would get a key that is pressed now.
'use strict';
const { evaluateIsolated } = require('./playwright');

// The frames that hold the focus are nested, and the innermost gets the keys. One that is busy may be it.
module.exports = async page => {
  const has = await Promise.all(page.frames().map(frame => frame.url() && evaluateIsolated(frame, 'document.hasFocus()').catch(() => true)));
  const holders = page.frames().filter((frame, i) => has[i]);
  return holders.filter(frame => !holders.some(other => other.parentFrame() === frame));
};
