// The control at a point of this frame, or with no point the one that has the focus.
point => {
  const CONTROLS = 'a, button, input, select, textarea, summary, label, iframe, frame, [role=button], [role=link], [role=tab], [role=menuitem], [role=option], [role=radio], [role=checkbox], [role=switch], [role=combobox]';
  const inner = root => (point ? root.elementFromPoint(point.x, point.y) : root.activeElement);
  let node = inner(document);
  while (node?.shadowRoot && ![null, node].includes(inner(node.shadowRoot))) node = inner(node.shadowRoot);
  const line = [];
  for (; node && !node.matches('body, html'); node = node.assignedSlot ?? node.parentElement ?? node.getRootNode().host) line.push(node);
  const control = line.find(each => each.matches(CONTROLS));
  const labelled = control?.localName === 'label' && control.control;
  if (labelled && labelled.offsetWidth > 0 && labelled.checkVisibility({ visibilityProperty: true })) return labelled;
  return control ?? line.findLast(each => getComputedStyle(each).cursor === 'pointer') ?? line[0] ?? null;
}
