// For tree.js: has Playwright read the page as it is drawn, by changing what some members give in our isolated world.
// The page cannot see this. It returns what `read(closedHosts)` does.
(injected, read) => {
  const { getAttribute } = Element.prototype;
  const slotOf = type => Object.getOwnPropertyDescriptor(type.prototype, 'assignedSlot').get;
  // Playwright passes over a node that it believes to be slotted elsewhere.
  const passOver = (type, base, unwanted) => {
    const slot = slotOf(base);
    Object.defineProperty(type.prototype, 'assignedSlot', { get() { return slot.call(this) ?? (unwanted(this) || null); } });
  };

  const isDrawn = element => {
    const box = element.getBoundingClientRect();
    return box.width > 0 && box.height > 0 && element.checkVisibility({ visibilityProperty: true });
  };
  // A tick box that cannot be seen or clicked is drawn by its label, which then stands for it.
  const labelFor = input => {
    if (!/^(checkbox|radio)$/.test(input?.type) || (isDrawn(input) && getComputedStyle(input).pointerEvents !== 'none')) return undefined;
    const labels = [...input.labels].filter(label => isDrawn(label) && !label.matches('[aria-checked], :has([aria-checked])'));
    return labels.find(label => label.textContent.trim()) ?? labels[0];
  };
  const AS_TICK = {
    role: input => (getAttribute.call(input, 'role') === 'switch' ? 'switch' : input.type),
    'aria-checked': input => (input.indeterminate ? 'mixed' : String(input.checked)),
    'aria-disabled': input => String(input.matches(':disabled')),
    'aria-label': input => getAttribute.call(input, 'aria-label'),
  };

  const hasNoBox = text => {
    const range = new Range();
    range.selectNode(text);
    return !range.getClientRects().length;
  };

  const install = () => {
    const now = { reading: false, closed: new Set(), labels: new Map() };
    const standIn = input => (now.labels.has(input) ? now.labels : now.labels.set(input, labelFor(input))).get(input);
    // Playwright would glue together the words around a line break that has a role.
    HTMLBRElement.prototype.getAttribute = function (name) {
      return name === 'role' ? 'none' : getAttribute.call(this, name);
    };
    HTMLLabelElement.prototype.getAttribute = function (name) {
      const stands = now.reading && Object.hasOwn(AS_TICK, name) && standIn(this.control) === this;
      return stands ? AS_TICK[name](this.control) : getAttribute.call(this, name);
    };
    passOver(HTMLInputElement, Element, input => now.reading && !!standIn(input));
    // A shadow root hides its host's own text, unless a slot takes that.
    passOver(Text, Text, text => !!text.parentNode?.shadowRoot || (now.closed.has(text.parentNode) && hasNoBox(text)));
    return now;
  };

  const now = (globalThis[Symbol.for('mends')] ??= install());
  const answer = event => now.closed.add(event.composedPath()[0]);
  addEventListener('closedhost', answer, true);
  dispatchEvent(new Event('closedhostscall'));
  removeEventListener('closedhost', answer, true);
  // A box with no role and nothing in it would be left out.
  const plain = [...now.closed].filter(host => (injected.utils.getAriaRole(host) ?? 'generic') === 'generic' && isDrawn(host));
  for (const host of plain) host.getAttribute = name => (name === 'role' ? 'group' : getAttribute.call(host, name));
  // The field of an editor on an EditContext may have no width, and would then get no ref.
  const editors = [...document.querySelectorAll('[role=textbox]:empty')].filter(field => field.editContext);
  for (const field of editors) field.getBoundingClientRect = () => field.parentElement.getBoundingClientRect();
  now.reading = true;
  try {
    return read(now.closed);
  } finally {
    for (const host of plain) delete host.getAttribute;
    for (const field of editors) delete field.getBoundingClientRect;
    Object.assign(now, { reading: false, closed: new Set(), labels: new Map() });
  }
}
