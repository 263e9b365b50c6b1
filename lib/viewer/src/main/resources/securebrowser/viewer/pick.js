// Gives the control that focus.js last reported what the person chose, if anything.
({ accept, text }) => {
  const kept = globalThis[Symbol.for('picker')];
  const { control } = kept;
  const before = control.options ? String(control.selectedIndex) : control.value;
  kept.id = undefined;
  if (!accept || text === before) return;
  // The element's own setter may be a framework's, which would then see no change.
  if (control.options) control.selectedIndex = Number(text);
  else Reflect.set(HTMLInputElement.prototype, 'value', text, control);
  for (const type of ['input', 'change']) control.dispatchEvent(new Event(type, { bubbles: true, composed: type === 'input' }));
}
