// Whether a text field has the focus, what is selected, where the focus is, and the control whose list or calendar is open: Chromium draws those outside the picture.
() => {
  const kept = (globalThis[Symbol.for('picker')] ??= {});
  let active = document.activeElement;
  while (active?.shadowRoot?.activeElement) active = active.shadowRoot.activeElement;
  const typing = document.hasFocus() && !!active?.matches(':read-write');
  const mayCopy = document.hasFocus() && !active?.matches('iframe, frame, [type=password]');
  const selection = mayCopy ? String(getSelection()).slice(0, 1e6) : '';
  // Before anything has had the focus, the first field stands for it. A frame does not know its own place.
  const shown = node => node?.isConnected && node.checkVisibility({ visibilityProperty: true }) && node.getBoundingClientRect().right > 0;
  const first = selector => [...document.querySelectorAll(selector)].find(shown);
  const target = window === top && ([active !== document.body && active, kept.target].find(shown) ?? first(':read-write') ?? first('iframe'));
  if (target !== kept.target) Object.assign(kept, { target, serial: Math.random() });
  const box = target && target.getBoundingClientRect();
  const spot = box ? { id: kept.serial, x: box.x, y: box.y, width: box.width, height: box.height } : undefined;
  const open = [active, ...document.querySelectorAll(':open')].find(
    node => node?.matches('select:open, input:open:not([type=file], [list])') && getComputedStyle(node).appearance !== 'base-select',
  );
  if (open !== kept.control || !open) kept.id = undefined;
  if (!open) return JSON.stringify({ typing, selection, spot });
  kept.control = open;
  const picker = {
    id: (kept.id ??= String(Math.random())),
    kind: open.options ? 'select' : open.type,
    text: (open.ariaLabel ?? open.labels[0]?.firstChild?.textContent ?? '').trim().slice(0, 200),
    value: open.options ? String(open.selectedIndex) : open.value,
    limits: { min: open.min ?? '', max: open.max ?? '', step: open.step ?? '' },
    options: [...(open.options ?? [])].slice(0, 5000).map(option => ({
      label: option.label.slice(0, 200),
      group: option.closest('optgroup')?.label.slice(0, 200) ?? '',
      disabled: option.matches(':disabled'),
      hidden: getComputedStyle(option).display === 'none',
    })),
  };
  return JSON.stringify({ typing, selection, spot, picker });
}
