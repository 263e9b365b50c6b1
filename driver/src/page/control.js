// The role and name of the one element that an action is aimed at. A name can quote the fields inside
// the element or its label, so what was typed there is left out.
({ injected: { utils }, elements: [element, another] }, acts) => {
  if (another) return null;
  if (acts) globalThis[Symbol.for('acted')] = new WeakRef(element);
  const short = element.childElementCount < 5 && !element.matches('input, textarea, select, :read-write');
  let name = utils.getElementAccessibleNameText(element, false) || (short ? element.innerText ?? '' : '');
  const labels = [...(element.labels ?? []), ...(element.ariaLabelledByElements ?? [])];
  const fields = [element, ...labels].flatMap(part => [part, ...part.querySelectorAll(':read-write')]);
  for (const field of fields.filter(field => name && field !== element && field.matches(':read-write'))) {
    const typed = utils.normalizeWhiteSpace(field.value ?? field.innerText);
    if (typed) name = name.replaceAll(typed, '…');
  }
  return { role: utils.getAriaRole(element) ?? 'element', name: name.length > 2000 ? '' : name };
}
