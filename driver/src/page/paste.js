// Pastes where the focus is. The list has each type, followed by its text. Returns whether the page took it.
content => {
  if (!document.hasFocus()) return false;
  const clipboardData = new DataTransfer();
  for (let i = 0; i < content.length; i += 2) clipboardData.setData(content[i], content[i + 1]);
  const text = clipboardData.getData('text/plain');
  let target = document.activeElement ?? document;
  while (target.shadowRoot?.activeElement) target = target.shadowRoot.activeElement;
  const unhandled = target.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true, composed: true }));
  return !unhandled || (!!text && document.execCommand('insertText', false, text));
}
