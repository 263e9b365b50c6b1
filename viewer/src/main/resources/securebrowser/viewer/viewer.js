// Shows what the server sends and reports the person's input. Whatever a page wrote stays text.
const $ = id => document.getElementById(id);
const screen = $('screen');
const state = {};
const outbox = [];
let visitor = JSON.parse(sessionStorage.getItem(location.pathname));
let sending = false;

const sleep = millis => new Promise(wake => setTimeout(wake, millis));
const post = (route, body) =>
  fetch(route, { method: 'POST', headers: { 'X-Viewer': visitor?.token ?? '' }, body: JSON.stringify(body) });
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const inControl = () => state.page?.control || state.taken;

function show(id, text) {
  $(id).hidden = !text;
  if (typeof text === 'string' && $(id).textContent !== text) $(id).textContent = text;
}

function say(message, code) {
  show('card', !!message);
  show('message', message);
  show('code', code);
  show('screen', !message);
}

// For good: once the command has ended, anyone can listen on its port.
function stop(message) {
  state.ended = true;
  outbox.length = 0;
  say(message);
  for (const id of ['origin', 'take', 'release', 'end', 'full', 'side', 'warning', 'hint']) show(id, false);
}

async function send(event) {
  if (state.ended) return;
  if (event.type === 'mouseMoved' && outbox.at(-1)?.type === 'mouseMoved') outbox.pop();
  outbox.push(event);
  if (sending) return;
  sending = true;
  while (outbox.length) await post('input', outbox.splice(0)).catch(() => {});
  sending = false;
}

function listSessions() {
  const focused = document.activeElement.id;
  $('sessions').replaceChildren(...state.sessions.map(({ id, profile, caller, tabs, audit }) => {
    const item = make('li');
    const choose = () => send({ type: 'choose', id });
    item.append(
      make('button', { id: `s${id}`, textContent: `Session ${id} · ${profile} · ${caller}`, ariaCurrent: id === state.chosen, onclick: choose }),
      ...tabs.map(({ title, url, current }, index) => make('button', {
        id: `s${id}t${index}`,
        className: 'tab',
        textContent: `${current ? '●' : '○'} ${title} ${url}`,
        onclick: () => (id === state.chosen ? send({ type: 'tab', index }) : choose()),
      })),
      make('pre', { textContent: audit.map(line => [line.time.slice(11, 19), line.event, line.tool, line.origin].join(' ')).join('\n') }),
    );
    return item;
  }));
  $(focused)?.focus();
}

function render(update) {
  Object.assign(state, update);
  const { page = {}, picture, sessions, taken } = state;
  const chosen = !!sessions?.some(session => session.id === state.chosen);
  if (update.picture) screen.src = `data:image/jpeg;base64,${picture.data}`;
  if (sessions && (update.sessions || 'chosen' in update)) listSessions();
  const idle = chosen ? 'This session has no browser open.' : sessions?.length ? 'Pick a session to see it live.' : 'No session is running.';
  const appears = picture && screen.hidden;
  say(picture ? '' : sessions ? idle : 'Waiting for the browser…');
  show('heading', page.heading ?? 'secure-browser');
  show('origin', page.origin);
  show('warning', page.origin && !page.registered && `${page.origin} is not a registered origin. Type no password here.`);
  show('side', !!sessions);
  show('take', chosen && !!picture && !taken);
  show('release', !!taken);
  show('end', chosen);
  show('full', !!picture);
  show('hint', picture && (inControl() ? `${taken ? 'The agent is paused. ' : ''}Your mouse, keys and paste go to the page. Shift+Esc gives the keyboard back.` : 'Watching only.'));
  if (inControl() && (appears || update.taken)) screen.focus();
}

const modifiers = event => (event.getModifierState('AltGraph') ? 0 : event.altKey + 2 * (event.ctrlKey || event.metaKey) + 8 * event.shiftKey);

function point(type, event, more) {
  if (!inControl() || !state.picture) return;
  const box = screen.getBoundingClientRect();
  const x = ((event.clientX - box.left) * state.picture.width) / box.width;
  const y = ((event.clientY - box.top) * state.picture.height) / box.height;
  send({ type, x, y, buttons: event.buttons, modifiers: modifiers(event), ...more });
}

function key(type, event) {
  if (event.key === 'Escape' && event.shiftKey) return $('full').focus();
  const pastes = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === 'v';
  if (!inControl() || pastes) return;
  event.preventDefault();
  send({ type, key: event.key, code: event.code, keyCode: event.keyCode, modifiers: modifiers(event) });
}

screen.onpointerdown = event => screen.setPointerCapture(event.pointerId);
screen.onmousedown = event => point('mousePressed', event, { button: event.button, clickCount: event.detail });
screen.onmouseup = event => point('mouseReleased', event, { button: event.button, clickCount: event.detail });
screen.onpointermove = event => point('mouseMoved', event, { button: event.buttons & 1 ? 0 : -1 });
screen.onwheel = event => (event.preventDefault(), point('mouseWheel', event, { deltaX: event.deltaX, deltaY: event.deltaY }));
screen.oncontextmenu = event => event.preventDefault();
screen.onkeydown = event => key('keyDown', event);
screen.onkeyup = event => key('keyUp', event);
document.onpaste = event => inControl() && send({ type: 'paste', text: event.clipboardData.getData('text') });
for (const type of ['take', 'release', 'end']) $(type).onclick = () => send({ type });
$('full').onclick = () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());

visitor ??= await post('hello').then(reply => reply.json(), () => null);
sessionStorage.setItem(location.pathname, JSON.stringify(visitor));
for (let route = 'all'; !state.ended; ) {
  const reply = await post(route).catch(() => null);
  const update = await reply?.json().catch(() => undefined);
  if (reply?.status === 403 || (reply && !visitor)) {
    stop('This link is in use by another viewer. Run the command again for a new one.');
  } else if (update === undefined || reply.headers.get('X-Mark') !== visitor.mark) {
    stop('The connection is lost: the command has ended, or the tunnel is down. Close this page, and run the command again.');
  } else if (!update) {
    say('Type this code into the terminal where you ran the command.', visitor.code);
    await sleep(300);
  } else if (update.done) {
    stop(update.done);
  } else {
    render(update);
    route = 'next';
  }
}
