// The options that a list shows now, and as the element the one at `index`.
(list, { inside }, { index }, { getElementAccessibleNameText, normalizeWhiteSpace }) => {
  const ids = ['aria-controls', 'aria-owns'].flatMap(name => list.getAttribute(name)?.split(/\s+/) ?? []);
  const own = list.matches('select, [role=listbox]') ? [list] : ids.flatMap(id => list.getRootNode().getElementById(id) ?? []);
  const isOption = each =>
    each.matches('option') ? list.matches('select') : /^(option|menuitem(radio|checkbox)?|treeitem)$/.test(each.role) && each.checkVisibility({ visibilityProperty: true });
  const all = own.length ? own.flatMap(each => inside(each)) : inside(document.body).filter(each => !globalThis[Symbol.for('others')].has(each));
  const options = all.filter(isOption);
  return {
    element: options[index],
    expanded: list.ariaExpanded,
    takesSeveral: all.concat(own).some(each => each.ariaMultiSelectable === 'true'),
    options: options.map(option => ({
      name: normalizeWhiteSpace(getElementAccessibleNameText(option, false) || option.innerText),
      value: option.getAttribute('data-value') ?? option.getAttribute('value'),
      chosen: option.ariaSelected === 'true' || option.ariaChecked === 'true',
    })),
  };
}
