// Why a person is needed, for how long, a mailed link, and the buttons of a lesson.
import { send } from './connection.js';
import { $, askFirst, show, write } from './dom.js';
import { takeKeys } from './keyboard.js';

const PARTS = ['user', 'pass', 'code'];

function showTeach({ teach }) {
  show('teach', !!teach);
  if (!teach) return;
  for (const part of PARTS) {
    show(`put-${part}`, teach.stored.includes(part));
    $(`put-${part}`).disabled = !teach.registered;
  }
  show('register', teach.stranger && `Register ${teach.stranger}…`);
  $('register').onclick = () => send({ type: 'register', text: teach.stranger });
}

export function showHandOff(state) {
  const { handOff, secondsLeft } = state;
  show('why', handOff?.why);
  show('give-up', !!handOff);
  show('open-link', !!state.takesLink);
  show('left', secondsLeft >= 0 && `${Math.floor(secondsLeft / 60)}:${String(secondsLeft % 60).padStart(2, '0')} left`);
  if (handOff) write('heading', handOff.heading);
  showTeach(state);
}

for (const part of PARTS) $(`put-${part}`).onclick = () => (send({ type: 'put', text: part }), takeKeys());
$('finish').onclick = () => send({ type: 'finish' });
$('give-up').onclick = () => askFirst('Give up? The browser closes, and nothing of this sign-in is saved.', 'Yes, give up', () => send({ type: 'giveUp' }));

// A mailed link may work only in the browser that asked for it.
$('open-link').onclick = () => $('mail').showModal();
$('mail-cancel').onclick = () => $('mail').close();
$('mail').onsubmit = () => send({ type: 'openLink', text: $('mail-link').value });
$('mail').onclose = () => (($('mail-link').value = ''), takeKeys());
