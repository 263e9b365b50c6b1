// The mouse, and a finger: it taps, swipes to scroll, and drags after a short hold.
import { send } from './connection.js';
import { $ } from './dom.js';
import { modifiersOf, takeKeys } from './keyboard.js';
import { placeOf } from './screen.js';

const HOLD_MILLIS = 350;
const SLACK_PIXELS = 8;
const LINE_PIXELS = 32;
const screen = $('screen');
const stage = $('stage');
let live = false;
let finger;

const point = (type, event, more) => live && send({ type, ...placeOf(event), buttons: event.buttons, modifiers: modifiersOf(event), ...more });

function press(event) {
  point('mouseMoved', event, { buttons: 0 });
  point('mousePressed', event, { button: 0, buttons: 1, clickCount: 1 });
}

// A picture that is larger than the window moves first, and the page gets the rest.
function scroll(event, x, y) {
  const [left, top] = [stage.scrollLeft, stage.scrollTop];
  stage.scrollBy(x, y);
  const rest = (wanted, moved) => (Math.abs(wanted - moved) < 1 ? 0 : wanted - moved);
  const [deltaX, deltaY] = [rest(x, stage.scrollLeft - left), rest(y, stage.scrollTop - top)];
  if (deltaX || deltaY) point('mouseWheel', event, { deltaX, deltaY, buttons: 0 });
}

function moveFinger(event) {
  if (finger.does === 'drag') return point('mouseMoved', event, { button: 0, buttons: 1 });
  const [x, y] = [finger.at.clientX - event.clientX, finger.at.clientY - event.clientY];
  if (finger.does === 'tap' && Math.hypot(x, y) < SLACK_PIXELS) return;
  clearTimeout(finger.hold);
  Object.assign(finger, { does: 'swipe', at: event });
  scroll(event, x, y);
}

function liftFinger(event) {
  clearTimeout(finger.hold);
  const taps = finger.does === 'tap' && event.type === 'pointerup';
  if (taps) press(finger.at);
  if (taps || finger.does === 'drag') point('mouseReleased', taps ? finger.at : event, { button: 0, buttons: 0, clickCount: 1 });
  if (taps) takeKeys();
  finger = undefined;
}

screen.onpointerdown = event => {
  if (!live || !event.isPrimary) return;
  screen.setPointerCapture(event.pointerId);
  if (event.pointerType !== 'touch') return;
  // Otherwise the browser would add mouse events of its own.
  event.preventDefault();
  const drag = () => ((finger.does = 'drag'), press(event));
  finger = { does: 'tap', at: event, hold: setTimeout(drag, HOLD_MILLIS) };
};
screen.onpointermove = event => {
  if (event.pointerType !== 'touch') point('mouseMoved', event, { button: event.buttons & 1 ? 0 : -1 });
  else if (finger && event.isPrimary) moveFinger(event);
};
screen.onpointerup = screen.onpointercancel = event => void (finger && event.isPrimary && liftFinger(event));
screen.addEventListener('touchend', event => live && event.cancelable && event.preventDefault());
screen.onmousedown = event => {
  if (!live) return;
  event.preventDefault();
  takeKeys();
  point('mousePressed', event, { button: event.button, clickCount: event.detail });
};
screen.onmouseup = event => void point('mouseReleased', event, { button: event.button, clickCount: event.detail });
screen.onwheel = event => {
  if (!live || event.ctrlKey) return;
  event.preventDefault();
  const unit = event.deltaMode ? LINE_PIXELS : 1;
  scroll(event, event.deltaX * unit, event.deltaY * unit);
};
screen.oncontextmenu = event => event.preventDefault();

export function showPointer(state) {
  live = !!(state.control && state.picture && !state.question);
  screen.classList.toggle('live', live);
}
