// Checks and types in one step, inside the field's own document. Real keys would go to whichever
// frame or page has the focus by then.
(field, { text, origins }, destinations) => {
  const key = (type, key) => field.dispatchEvent(new KeyboardEvent(type, { key, bubbles: true, composed: true }));
  field.focus();
  field.select();
  if (field.value) document.execCommand('delete');
  for (const character of text) {
    const stranger = destinations(field).find(origin => !origins.includes(origin));
    if (stranger) return stranger;
    key('keydown', character);
    key('keypress', character);
    field.focus();
    if (!field.isConnected || field.getRootNode().activeElement !== field) return 'lost';
    document.execCommand('insertText', false, character);
    key('keyup', character);
  }
  return '';
}
