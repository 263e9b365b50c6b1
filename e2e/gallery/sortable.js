import Sortable from 'sortablejs';
import { one, show, state } from './page.js';

const list = (id, items) => `<ul id=${id}>${items.map(item => `<li data-id=${item} style="padding:10px">${item}`).join('')}</ul>`;
show(list('native', ['Ash', 'Birch', 'Cedar', 'Elm']) + list('fallback', ['Ant', 'Bee', 'Cicada', 'Earwig']));

// It uses the browser's drag and drop, or else the pointer's events.
for (const id of ['native', 'fallback']) {
  const sortable = Sortable.create(one('#' + id), { animation: 150, forceFallback: id === 'fallback', fallbackTolerance: 4 });
  state[id] = () => sortable.toArray().join();
}
