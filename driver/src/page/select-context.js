// Selects all the text of the focused EditContext, or only its end, for an editor that does not know the keys for that.
({ all }) => {
  let field = document.activeElement;
  while (field?.shadowRoot?.activeElement) field = field.shadowRoot.activeElement;
  const context = field?.editContext;
  context?.updateSelection(all ? 0 : context.text.length, context.text.length);
  return null;
}
