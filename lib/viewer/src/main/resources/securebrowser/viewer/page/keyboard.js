// Keys go to a text field that nobody sees, because only a field gets dead keys, an input method and a phone's keyboard.
import { send } from './connection.js';
import { $, show, write } from './dom.js';

const COMPOSING = 229;
// These are the same on any layout.
const [KEY_C, KEY_V, KEY_X] = [67, 86, 88];
// What a phone's keyboard does without naming a key.
const EDITS = { deleteContentBackward: ['Backspace', 8], insertLineBreak: ['Enter', 13] };
const keys = $('keys');
const down = new Set();
let typing = false;
let origin;
let selection;
let copying = false;

// The server drops text that was meant for another origin than the one which would now get it.
const enter = event => send({ ...event, origin });

export const modifiersOf = event =>
  event.getModifierState('AltGraph') ? 0 : event.altKey + 2 * (event.ctrlKey || event.metaKey) + 8 * event.shiftKey;

export const takeKeys = () => keys.focus({ preventScroll: true });

function sendKey(type, event) {
  event.preventDefault();
  enter({ type, key: event.key, code: event.code, keyCode: event.keyCode, modifiers: modifiersOf(event) });
}

function commit() {
  enter({ type: 'insert', text: keys.value });
  keys.value = '';
}

// The news of a selection can come after the key that copies it. So the clipboard follows the selection, until
// the person does something else or their browser no longer counts the key as recent.
function copy() {
  copying &&= navigator.userActivation.isActive;
  if (copying && selection) navigator.clipboard.writeText(selection).catch(() => write('notice', 'Your browser did not allow the copy.'));
}

// A phone looks at the mode only when the field gets the focus.
function setMode(mode) {
  keys.inputMode = mode;
  if (document.activeElement !== keys) return;
  keys.blur();
  takeKeys();
}

keys.onkeydown = event => {
  if (event.key === 'Escape' && event.shiftKey) return event.preventDefault(), $('reload').focus();
  const composes = event.isComposing || event.keyCode === COMPOSING || ['Dead', 'Process', 'Unidentified'].includes(event.key);
  const pastes = ((event.ctrlKey || event.metaKey) && event.keyCode === KEY_V) || (event.shiftKey && event.key === 'Insert');
  copying = (event.ctrlKey || event.metaKey) && !event.shiftKey && [KEY_C, KEY_X].includes(event.keyCode);
  copy();
  if (composes || pastes) return;
  down.add(event.code);
  sendKey('keyDown', event);
};
keys.onkeyup = event => void (down.delete(event.code) && sendKey('keyUp', event));
keys.onbeforeinput = event => {
  const [key, keyCode] = EDITS[event.inputType] ?? [];
  if (!key || event.isComposing) return;
  event.preventDefault();
  for (const type of ['keyDown', 'keyUp']) enter({ type, key, code: key, keyCode });
};
keys.oninput = event => void (!event.isComposing && keys.value && commit());
keys.addEventListener('compositionupdate', event => enter({ type: 'compose', text: event.data }));
keys.addEventListener('compositionend', commit);
document.onpaste = event => {
  if (document.activeElement !== keys) return;
  event.preventDefault();
  enter({ type: 'paste', text: event.clipboardData.getData('text') });
};
for (const type of ['pointerdown', 'keydown']) document.addEventListener(type, () => (copying = false), true);
$('keyboard').onclick = () => (setMode('text'), takeKeys());
keys.inputMode = matchMedia('(pointer: coarse)').matches ? 'none' : 'text';

export function showKeyboard(state) {
  const live = !!(state.control && state.page && !state.question);
  origin = state.page?.origin;
  if (selection !== state.page?.selection) {
    selection = state.page?.selection;
    copy();
  }
  const appears = live && keys.hidden;
  show('keys', live);
  $('keyboard').disabled = !live;
  if (appears) takeKeys();
  // An input method is off while the mode is none, so a computer's stays as it is.
  if (typing !== !!state.page?.typing && matchMedia('(pointer: coarse)').matches) setMode((typing = !typing) ? 'text' : 'none');
}
