// Everywhere a field's content can go: its own origin, and each target of its form.
field => {
  const attribute = (node, name) => Element.prototype.getAttribute.call(node, name);
  const up = node => node && (node.closest('form') ?? up(node.getRootNode().host));
  const form = field.form ?? up(field);
  const buttons = [...field.getRootNode().querySelectorAll('[formaction]')].filter(button => button.form === form);
  const targets = form ? [attribute(form, 'action'), ...buttons.map(button => attribute(button, 'formaction'))] : [];
  const urls = targets.filter(Boolean).map(target => new URL(target, field.baseURI));
  return [self.origin, ...urls.filter(url => url.protocol !== 'javascript:').map(url => url.origin)];
}
