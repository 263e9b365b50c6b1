// Whether a real click would miss the element, or hit a link within it, as in the label of a checkbox.
element => {
  element.scrollIntoView({ block: 'center', behavior: 'instant' });
  const { x, y, width, height } = element.getBoundingClientRect();
  const top = element.getRootNode().elementFromPoint(x + width / 2, y + height / 2);
  return !element.contains(top) || (element.matches('label') && element.contains(top.closest('a, button')));
}
