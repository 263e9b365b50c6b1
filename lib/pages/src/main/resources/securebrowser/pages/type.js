// Checks and types in one step, inside the field's own document. Real keys would go to whichever
// frame or page has the focus by then.
(field, { text, origins, fits }, destinations) => {
  if (fits && !(field.matches(fits) && (field.maxLength < 0 || field.maxLength >= text.length))) return 'unfit';
  if (fits && !text) return destinations(field).find(origin => !origins.includes(origin)) ?? '';
  const key = (type, key) => field.dispatchEvent(new KeyboardEvent(type, { key, bubbles: true, composed: true }));
  field.focus();
  field.select();
  if (field.value) document.execCommand('delete');
  // No mask knows a part of a secret, so a field that `fits` gets all of it or none.
  const stop = why => (why && fits && ((field.value = ''), field.dispatchEvent(new Event('input', { bubbles: true }))), why);
  for (const character of text) {
    const stranger = destinations(field).find(origin => !origins.includes(origin));
    if (stranger) return stop(stranger);
    key('keydown', character);
    key('keypress', character);
    field.focus();
    if (!field.isConnected || field.getRootNode().activeElement !== field) return stop('lost');
    document.execCommand('insertText', false, character);
    key('keyup', character);
  }
  return stop(fits && field.value !== text ? 'altered' : '');
}
