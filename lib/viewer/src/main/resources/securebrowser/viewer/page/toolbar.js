// The address, the history and the tabs.
import { send } from './connection.js';
import { $, askFirst, fill, make, show, write } from './dom.js';

function tabItem({ id, title, current }, disabled) {
  return make(
    'li',
    {},
    make('button', { id: `tab-${id}`, title, disabled, ariaCurrent: current, onclick: () => send({ type: 'tab', index: id }) }, title),
    make('button', { id: `close-${id}`, ariaLabel: `Close ${title}`, disabled, onclick: () => send({ type: 'closeTab', index: id }) }, '×'),
  );
}

function showWarning({ page, control, question }) {
  const strange = page && control && !page.registered;
  const warnings = [strange && `${page.origin} is not a registered origin. Type no password here.`, !question && page?.load.failure];
  show('warning', warnings.filter(Boolean).join(' '));
}

export function showToolbar(state, changed) {
  const { page, control } = state;
  show('toolbar', !!page);
  show('tabs', page?.tabs.length > 1);
  showWarning(state);
  if (!page || !(changed.page || 'control' in changed)) return;
  write('origin', page.origin);
  write('path', page.path);
  show('loading', page.load.pending);
  $('path').title = page.path;
  fill('tabs', page.tabs.map(tab => tabItem(tab, !control)));
  // A button that is truly disabled would lose the keyboard's focus.
  const offer = (id, possible, action) => {
    $(id).ariaDisabled = !(control && possible);
    $(id).onclick = control && possible ? action : null;
  };
  for (const way of ['back', 'forward']) offer(way, way in page, () => send({ type: way, index: page[way] }));
  const reload = () => send({ type: 'reload' });
  offer('reload', true, page.submitted ? () => askFirst('A form led to this page, and reloading may send it again.', 'Reload', reload) : reload);
}
