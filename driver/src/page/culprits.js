// Why an action did not reach its one element: the several that match, or what lies over it, with its controls.
({ injected, elements }, lastTree) => {
  const MAX = 8;
  const { refs } = injected[lastTree];
  const describe = element => {
    const name = injected.utils.getElementAccessibleNameText(element, false) || injected.utils.normalizeWhiteSpace(element.innerText ?? '');
    return { role: injected.utils.getAriaRole(element) ?? 'generic', name: name.length > 2000 ? '' : name, ref: refs.get(element), visible: element.checkVisibility() };
  };
  if (elements.length > 1) return { matches: elements.slice(0, MAX).map(describe) };
  const [target] = elements;
  const box = target.getBoundingClientRect();
  const line = [];
  let node = target.getRootNode().elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
  for (; node && !node.contains(target); node = node.parentElement) line.push(node);
  const cover = line.findLast(each => refs.has(each) && /fixed|absolute|sticky/.test(getComputedStyle(each).position)) ?? line.find(each => refs.has(each));
  if (!cover || target.contains(cover)) return {};
  const controls = [...cover.querySelectorAll('button, a, input, [role=button]')].filter(each => refs.has(each));
  return { cover: [cover, ...controls.slice(0, MAX)].map(describe) };
}
