// The requests that wait for an answer. An agent must not be able to swap one for another under the pointer, so one
// that is withdrawn keeps its place until it is dismissed, and no yes counts just after the list has moved.
import { send } from './connection.js';
import { $, make, show, write } from './dom.js';

const STEADY_MILLIS = 1000;
const MAX_CARDS_OF_A_SESSION = 40;
const SHORT_CHARS = 400;
const cards = new Map();
let waiting = [];

function moved(card) {
  const allow = allowed => card.querySelectorAll('.yes, .forNow, .always').forEach(button => (button.disabled = !allowed));
  allow(false);
  clearTimeout(card.steady);
  card.steady = setTimeout(allow, STEADY_MILLIS, true);
}

function cardFor({ session, number, rows, ofOrigin, always }) {
  const card = make('article', { session, ariaLabel: `Request of session ${session}` });
  // Many fields must not scroll the request itself away from its buttons.
  const long = rows.map(row => row.label + row.text).join('').length > SHORT_CHARS;
  const shown = [...rows, ...rows.filter(row => long && ['To', 'Request'].includes(row.label))];
  const answer = type => () => {
    card.answered = true;
    send({ type, id: session, index: number });
  };
  const button = (type, words, title = '') => make('button', { className: type, title, onclick: answer(type) }, words);
  const buttons = [
    button('no', 'No'),
    always && button('always', 'Always', 'Also changes the settings, as the last row says'),
    !ofOrigin && button('forNow', 'For 15 min', 'Also approves this kind of request, in this session, for 15 minutes'),
    button('yes', 'Yes', ofOrigin ? 'Approves this origin for the whole session' : ''),
  ].filter(Boolean);
  card.append(
    make('dl', {}, ...shown.flatMap(({ label, text }) => [make('dt', {}, label), make('dd', {}, text)])),
    make('div', { className: 'buttons' }, ...buttons),
  );
  return card;
}

function remove(key, card) {
  card.remove();
  cards.delete(key);
  cards.forEach(moved);
}

function withdraw(card) {
  const dismiss = () => {
    cards.forEach((each, key) => each.matches('.gone') && remove(key, each));
    arrange();
  };
  card.style.minHeight = `${card.offsetHeight}px`;
  card.className = 'gone';
  card.lastChild.replaceChildren('That request no longer waits.', make('button', { onclick: dismiss }, 'Dismiss'));
}

function arrange(clears) {
  const keyOf = request => `${request.session} ${request.number}`;
  const keys = new Set(waiting.map(keyOf));
  for (const [key, card] of cards) {
    if (keys.has(key)) continue;
    if (card.answered || document.hidden || clears) remove(key, card);
    else if (!card.matches('.gone')) withdraw(card);
  }
  for (const request of waiting) {
    const own = [...cards.values()].filter(card => card.session === request.session);
    if (cards.has(keyOf(request)) || own.length >= MAX_CARDS_OF_A_SESSION) continue;
    cards.set(keyOf(request), $('cards').appendChild(cardFor(request)));
    moved(cards.get(keyOf(request)));
  }
  const unshown = waiting.filter(request => !cards.has(keyOf(request))).length;
  show('unshown', unshown > 0 && `${unshown} more will be shown once you dismiss those that no longer wait.`);
  show('held', cards.size > 0);
  write('held-title', waiting.length === 1 ? '1 request waits for your answer' : `${waiting.length || 'No'} requests wait for your answer`);
  document.title = waiting.length ? `(${waiting.length}) secure-browser` : 'secure-browser';
}

export function showHeld(state, changed) {
  if (changed.held === undefined) return;
  waiting = changed.held ?? [];
  arrange(!state.sessions);
}
