// For each selector, whether each of its matches is the target. It stops at one that matches the target alone.
({ injected, elements: [target] }, selectors) => {
  const shown = injected.utils.isElementVisible;
  // A click on the target's words is a click on it, unless they are a control of their own.
  const isTarget = node => node === target || (target.contains(node) && node.closest('a[href], button, input, label, summary, [role]')?.contains(target) !== false);
  // The page chose the words in a selector, so one may not parse.
  const find = selector => {
    try {
      return injected.querySelectorAll(injected.parseSelector(selector), document);
    } catch {
      return [];
    }
  };
  const results = [];
  for (const selector of selectors) {
    const all = find(selector);
    const own = (shown(target) ? all.filter(shown) : all).map(isTarget);
    results.push({ own, hidden: own.length < all.length });
    if (own.length === 1 && own[0]) break;
  }
  return results;
}
