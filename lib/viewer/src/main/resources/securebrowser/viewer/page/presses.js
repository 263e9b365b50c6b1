// A double click or a held key presses a button once. By the second press, another button or the remote page may be in its place.
const REPEATABLE = '#toolbar button';
const REST_MILLIS = 1000;
let firstOnButton = false;

const onButton = ({ target }) => !!target.closest?.(`button:not(${REPEATABLE})`);

function dropRepeat(event) {
  if (event.detail < 2) {
    if (event.type === 'mousedown') firstOnButton = onButton(event);
  } else if (firstOnButton || onButton(event)) {
    event.preventDefault();
    event.stopPropagation();
  }
}

for (const type of ['mousedown', 'mouseup', 'click']) addEventListener(type, dropRepeat, true);
addEventListener('keydown', event => event.repeat && event.key === 'Enter' && onButton(event) && event.preventDefault(), true);
addEventListener('click', event => event.target.closest?.('.resting') && event.stopPropagation(), true);

// Turns a button off for a moment, without taking the keyboard's focus from it. Not every browser counts a finger's taps.
export function rest(button) {
  const set = resting => (button.ariaDisabled = button.classList.toggle('resting', resting));
  set(true);
  clearTimeout(button.wakes);
  button.wakes = setTimeout(set, REST_MILLIS, false);
}
