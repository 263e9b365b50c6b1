// The list of choices that a target stands for.
(target, { around, controlOf, inside }) => {
  const OPENERS = '[role=combobox], [aria-haspopup]:not([aria-haspopup=false], [aria-haspopup=dialog])';
  const element =
    controlOf(target, each => each.matches(`select, input[list], ${OPENERS}`)) ??
    controlOf(target, each => each.role === 'listbox') ??
    around(target).find(each => each.matches(OPENERS));
  if (!element) return null;
  if (element.matches('select, input[list]')) return { element, kind: element.localName };
  // Whatever shows before the list is opened belongs to another, as options.js must know.
  const isOpen = element.ariaExpanded === 'true';
  globalThis[Symbol.for('others')] = new WeakSet(isOpen ? [] : inside(document.body).filter(each => each.role && each.checkVisibility({ visibilityProperty: true })));
  return { element, kind: 'widget', takesText: element.matches('input:read-write') };
}
