// Clicks and drags as a hand does them.
'use strict';
const { unlessAborted } = require('./aborts');

// More than any library asks for before it takes a press for a drag.
const DRAG_START_PIXELS = 16;
const DRAG_STEPS = 8;

// `standIn` is what page/stand-in.js found for the element.
async function click({ element, standIn }, options, how = 'click') {
  if (standIn?.position) return standIn.element[how]({ ...options, position: standIn.position });
  // If that does not help, the click's own error says what is wrong.
  if (standIn?.reveals) await unlessAborted(standIn.element.hover({ force: true, timeout: options.timeout }).catch(() => {}));
  return element[how](options);
}

async function middleOf(element, limit) {
  await element.scrollIntoViewIfNeeded(limit);
  const box = await element.boundingBox();
  if (!box) throw new Error('the place of the drop has left the page; take a snapshot for fresh refs');
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

// The mouse is at `from`, and `findEnd()` gives the other point once the drag has begun.
// A page gets time after each stage, since it may begin a drag only after a pause, and draws before it takes a drop.
async function dragFrom({ page, rest }, from, toward, findEnd) {
  const { mouse } = page;
  const share = Math.min(1, DRAG_START_PIXELS / Math.hypot(toward.x - from.x, toward.y - from.y));
  await mouse.down();
  try {
    await rest();
    await mouse.move(from.x + (toward.x - from.x) * share, from.y + (toward.y - from.y) * share, { steps: 2 });
    await rest();
    const { x, y } = await findEnd();
    await mouse.move(x, y, { steps: DRAG_STEPS });
    await rest();
    await mouse.move(x, y);
    await rest();
  } catch (error) {
    await page.keyboard.press('Escape'); // Or it would be dropped where it is.
    throw error;
  } finally {
    await mouse.up();
  }
}

async function drag(found, start, end) {
  const { limit } = found;
  // The copy that follows the pointer may match the same selector.
  const place = await end.element.elementHandle(limit);
  try {
    await click(start, limit, 'hover');
    const from = await middleOf(start.element, limit);
    const box = await place.boundingBox();
    const toward = box ? { x: box.x + box.width / 2, y: box.y + box.height / 2 } : { x: from.x, y: from.y + DRAG_START_PIXELS };
    await dragFrom(found, from, toward, () => middleOf(place, limit));
  } finally {
    place.dispose();
  }
}

async function dragBetween(found, from, to) {
  await found.page.mouse.move(from.x, from.y);
  await dragFrom(found, from, to, () => to);
}

module.exports = { click, drag, dragBetween };
