// Whatever a page or an agent wrote reaches this document as text, and in no other way.
export const $ = id => document.getElementById(id);

export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

// A screen reader would repeat a text that is set again.
export function write(id, text) {
  if ($(id).textContent !== text) $(id).textContent = text;
}

// Hides the element unless there is something to show; a string becomes its text.
export function show(id, content) {
  $(id).hidden = !content;
  if (typeof content === 'string') write(id, content);
}

// A button that is replaced while it is pressed gets no click, so a child that has not changed stays.
// The focus stays on the element with the same id.
export function fill(id, children) {
  const focused = $(id).contains(document.activeElement) && document.activeElement.id;
  const old = new Set($(id).children);
  const wanted = children.map(child => {
    const same = [...old].find(each => each.isEqualNode(child));
    return old.delete(same) ? same : child;
  });
  old.forEach(child => child.remove());
  wanted.forEach((child, at) => child === $(id).children[at] || $(id).insertBefore(child, $(id).children[at] ?? null));
  if (focused) $(focused)?.focus();
}

export function askFirst(text, verb, action) {
  write('sure-text', text);
  write('sure-yes', verb);
  $('sure').returnValue = '';
  $('sure').onclose = () => $('sure').returnValue === 'yes' && action();
  $('sure').showModal();
}
