// How the scripts that look for a widget's parts get about. They follow the page as it is drawn, through shadow roots and slots.
(() => {
  // Not `children`, which in a form can be the field of that name.
  const childrenOf = element =>
    element.assignedElements?.().length ? element.assignedElements() : [...(element.shadowRoot ?? element).childNodes].filter(node => node instanceof Element);
  const parentOf = element => element.assignedSlot ?? element.parentElement ?? element.parentNode?.host;

  function inside(element, found = []) {
    for (const child of childrenOf(element)) {
      found.push(child);
      inside(child, found);
    }
    return found;
  }

  function around(element) {
    const found = [];
    for (let up = parentOf(element); up && up !== document.body; up = parentOf(up)) found.push(up);
    return found;
  }

  // The control that a target stands for: itself, that of its label, or the only one inside it.
  function controlOf(target, fits) {
    const own = [target, target.closest('label')?.control].find(each => each && fits(each));
    if (own || target === document.body) return own;
    const all = inside(target).filter(each => fits(each) && each.ariaHidden !== 'true');
    const shown = all.filter(each => each.checkVisibility());
    const [one, another] = shown.length ? shown : all;
    return another ? undefined : one;
  }

  function shows(element) {
    const { width, height, right } = element.getBoundingClientRect();
    return element.checkVisibility({ visibilityProperty: true }) && width > 2 && height > 2 && right + scrollX > 0;
  }

  return { childrenOf, inside, around, controlOf, shows };
})()
