// The field that a target stands for, and its kind: `plain`, `rich` for editable markup, or `editor`.
// An editor draws its text itself, and takes keys through an EditContext or a textarea that nobody sees.
(target, { around, childrenOf, controlOf, shows }) => {
  const PLAIN = 'textarea, input:not([type=checkbox], [type=radio], [type=file], [type=hidden], [type=button], [type=submit], [type=reset], [type=image])';
  const isUnseen = element => {
    const { opacity, color } = getComputedStyle(element);
    return !shows(element) || !element.parentElement?.offsetHeight || opacity === '0' || color === 'rgba(0, 0, 0, 0)';
  };
  const isEditor = element =>
    element.editContext || (element.matches('textarea:not([aria-hidden=true])') && element.checkVisibility({ visibilityProperty: true }) && isUnseen(element));
  const isRich = element => element.isContentEditable && (element === target || !element.parentElement?.isContentEditable);
  // The target may be a line that an editor has drawn beside its field, or a spare field of its own.
  const liesInItsParent = element => getComputedStyle(element).position === 'absolute' && element.offsetParent === element.parentElement && element.offsetLeft >= 0 && element.offsetTop >= 0;
  const beside = () => !target.matches('input, select, button') && around(target).flatMap(childrenOf).find(each => isEditor(each) && liesInItsParent(each));

  const own = controlOf(target, each => each.editContext || each.matches(PLAIN) || isRich(each));
  const element = own && own.ariaHidden !== 'true' ? own : beside() || own;
  if (!element) return { isCell: target.role === 'gridcell' };
  const kind = isEditor(element) ? 'editor' : element.matches(PLAIN) ? 'plain' : 'rich';
  return { element, kind, hasFocus: element.matches(':focus') };
}
