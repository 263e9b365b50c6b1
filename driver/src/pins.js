// Finds the part of a widget that an action needs, such as the field inside it, and keeps hold of that element.
// The agent's selector would not do for long: an open list hides the rest of the page from selectors by role.
'use strict';
const { callOnElements, idOf } = require('./playwright');
const { unlessAborted } = require('./aborts');
const { isolated, sourceOf } = require('./page-scripts');

let pins = 0;

// `source` is a function for callOnElements that runs page/NAME.js on the only match. `take` makes a part of its result.
function finder(name, argument) {
  const key = String(++pins);
  const find = `(${sourceOf(name)})(target, ${sourceOf('parts')}, ${JSON.stringify(argument)}, injected.utils)`;
  const source = `({ injected, elements: [target, another] }) => another ? { isAmbiguous: true } : (${sourceOf('pin')})(${find}, '${key}', target)`;
  function take(page, frameId, facts) {
    const frame = facts?.isPinned && page.frames().find(each => idOf(each) === frameId);
    if (!frame) return { ...facts };
    const selector = `pinned=${key}`;
    // A busy page is waited for. One that has gone, is loading or is under a dialog gives null.
    const held = as => unlessAborted(isolated(frame, 'held', { key, as }).catch(() => null));
    return { ...facts, page, frame, selector, element: frame.locator(selector), held };
  }
  return { source, take };
}

// `within` is a target or an earlier part. The result has the script's facts, and an `element` if it found one.
async function partOf(within, name, argument) {
  const { source, take } = finder(name, argument);
  const { result, frameId } = await unlessAborted(callOnElements(within.frame ?? within.page, within.selector, source));
  // This fails with the number of matches.
  if (result?.isAmbiguous) await within.element.isVisible();
  return take(within.page, frameId, result);
}

// The agent's own locator is used where it can be, since it follows an element that the page draws anew.
const locatorOf = (target, part) => (part.element && !part.isTarget ? part.element : target.element);

module.exports = { finder, partOf, locatorOf };
