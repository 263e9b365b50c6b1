// The cards of the requests that wait for an answer. An agent must not be able to swap one for another under the pointer,
// so one that ends keeps its place and says how it ended, and no answer counts just after the list has moved.
// Nothing here knows how the page was admitted, or how an answer travels.
import { $, make, show, write } from './dom.js';

const STEADY_MILLIS = 1000;
const ANSWERED_STAYS_MILLIS = 5000;
const MAX_CARDS_OF_A_SESSION = 40;
const GLIMPSE_PIXELS = 120;
const SHORT_CARD_CHARS = 400;
const SHORT_ROW_CHARS = 140;
// Who asks, where it goes, and what "Always" would add are never cut.
const WHOLE_ROWS = ['Session', 'To', ''];
const UNTOLD = 'It no longer waits, and its session cannot say how it ended. See: secure-browser log --writes';
const NONE = { waiting: [], endings: {} };
const cards = new Map();
let held = NONE;
let sendAnswer;

const hasEnded = card => card.matches('.gone');

function moved(card) {
  const allow = allowed => card.querySelectorAll('.buttons button').forEach(button => (button.disabled = !allowed));
  allow(false);
  clearTimeout(card.steady);
  card.steady = setTimeout(allow, STEADY_MILLIS, true);
}

function valueOf({ label, text }) {
  const characters = [...text];
  if (characters.length <= SHORT_ROW_CHARS || WHOLE_ROWS.includes(label)) return make('dd', {}, text);
  const open = () => {
    value.replaceChildren(text);
    cards.forEach(moved);
  };
  const more = make('button', { className: 'more', onclick: open }, `Show all ${characters.length} characters`);
  const value = make('dd', {}, characters.slice(0, SHORT_ROW_CHARS).join(''), '… ', more);
  return value;
}

function cardFor({ session, number, rows, ofOrigin, always }) {
  const card = make('article', { session, ariaLabel: `Request of session ${session}` });
  // Many fields must not scroll the request itself away from its buttons.
  const long = rows.flatMap(row => (row.label === 'Session' ? [] : [row.label, row.text])).join('').length > SHORT_CARD_CHARS;
  const shown = [...rows, ...rows.filter(row => long && ['To', 'Request'].includes(row.label))];
  const answer = type => () => {
    card.answered = true;
    moved(card);
    sendAnswer({ type, id: session, index: number });
  };
  const button = (type, words, title = '') => make('button', { className: type, title, onclick: answer(type) }, words);
  const buttons = [
    button('no', 'No'),
    always && button('always', 'Always', 'Also changes the settings, as the last row says'),
    !ofOrigin && button('forNow', 'For 15 min', 'Also approves this kind of request, in this session, for 15 minutes'),
    button('yes', 'Yes', ofOrigin ? 'Approves this origin for the whole session' : ''),
  ].filter(Boolean);
  card.append(
    make('dl', {}, ...shown.flatMap(row => [make('dt', {}, row.label), valueOf(row)])),
    make('div', { className: 'buttons' }, ...buttons),
  );
  return card;
}

// Returns whether there were any.
function removeWhere(unwanted) {
  const doomed = [...cards].filter(([, card]) => unwanted(card));
  for (const [key, card] of doomed) {
    card.remove();
    cards.delete(key);
  }
  if (doomed.length) cards.forEach(moved);
  return doomed.length > 0;
}

function dismiss(unwanted) {
  if (!removeWhere(unwanted)) return;
  arrange();
  bringIntoSight();
}

function end(card) {
  card.className = 'gone';
  card.ending = make('p', { className: 'ending', role: 'status' }, UNTOLD);
  card.lastChild.replaceChildren(card.ending, make('button', { onclick: () => dismiss(hasEnded) }, 'Dismiss'));
  moved(card);
  // What went as the person said needs no second look.
  const asSaid = each => each === card && /^(Approved|Refused)/.test(card.ending.textContent);
  if (card.answered) setTimeout(dismiss, ANSWERED_STAYS_MILLIS, asSaid);
}

// Longer words can make the card taller, and so move those below it.
function showEnding(card, words) {
  const height = card.offsetHeight;
  card.style.minHeight = `${height}px`;
  if (!hasEnded(card)) end(card);
  if (words && words !== card.ending.textContent) card.ending.textContent = words;
  if (card.offsetHeight === height) return;
  for (let below = card.nextSibling; below; below = below.nextSibling) moved(below);
}

function isInSight(card) {
  const { top, bottom } = card.getBoundingClientRect();
  const panes = [$('held'), $('panes')].map(pane => pane.getBoundingClientRect());
  return panes.every(pane => top < pane.bottom - GLIMPSE_PIXELS && bottom > pane.top + GLIMPSE_PIXELS);
}

// Unless the person is looking at another that waits.
function bringIntoSight() {
  const open = [...cards.values()].filter(card => !hasEnded(card));
  if (!open.length || open.some(isInSight)) return;
  open[0].scrollIntoView();
  cards.forEach(moved);
}

// Returns whether there was room for it.
function add(request) {
  const own = () => [...cards.values()].filter(card => card.session === request.session);
  // Nobody is pointing at a page that is hidden.
  const oldest = document.hidden && own().length >= MAX_CARDS_OF_A_SESSION && own().find(hasEnded);
  removeWhere(card => card === oldest);
  if (own().length >= MAX_CARDS_OF_A_SESSION) return false;
  cards.set(request.key, $('cards').appendChild(cardFor(request)));
  moved(cards.get(request.key));
  return true;
}

function arrange() {
  const { waiting, endings } = held;
  const keys = new Set(waiting.map(request => request.key));
  cards.forEach((card, key) => keys.has(key) || showEnding(card, endings[key]));
  const added = waiting.filter(request => !cards.has(request.key)).map(add);
  const unshown = added.filter(shown => !shown).length;
  show('unshown', unshown > 0 && `${unshown} more will be shown once you dismiss those that no longer wait.`);
  show('held', cards.size > 0);
  write('held-title', waiting.length === 1 ? '1 request waits for your answer' : `${waiting.length || 'No'} requests wait for your answer`);
  document.title = waiting.length ? `(${waiting.length}) secure-browser` : 'secure-browser';
  if (added.includes(true)) bringIntoSight();
}

// `next` has the requests that wait and the endings of the others. It is null when nothing may be shown any more.
export function showCards(next, answer) {
  sendAnswer = answer;
  held = next ?? NONE;
  if (!next) removeWhere(() => true);
  arrange();
}
