// What a pinned control holds, as text, or null once it has left the page. `as` is the kind of a field, `box` or `list`.
({ key, as }) => {
  const element = globalThis[Symbol.for('pins')]?.get(key)?.deref();
  if (!element?.isConnected) return null;
  if (as === 'box') return element.matches('input') ? (element.indeterminate ? 'mixed' : String(element.checked)) : (element.ariaChecked ?? 'false');
  // A list may show its choice beside its field.
  if (as === 'list') return `${element.value ?? ''} ${(element.matches('input') ? (element.parentElement?.parentElement ?? element) : element).innerText}`;
  if (as !== 'editor') return as === 'plain' ? element.value : element.innerText;
  // An editor's field has only the text near the cursor, so the editor is asked for a copy of what is selected.
  const clipboardData = new DataTransfer();
  element.dispatchEvent(new ClipboardEvent('copy', { clipboardData, bubbles: true, cancelable: true, composed: true }));
  return clipboardData.getData('text/plain') || (element.editContext?.text ?? element.value);
}
