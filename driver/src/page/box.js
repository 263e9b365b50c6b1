// The tick box, switch or radio button that a target stands for.
(target, { controlOf }) => {
  const element = controlOf(target, each => each.matches('input:is([type=checkbox], [type=radio]), [aria-checked], [role=checkbox], [role=switch], [role=radio]'));
  return element && { element, isRadio: element.matches('input[type=radio], [role$=radio]') };
}
