// An element's text as it is shown. innerText stops at a shadow root, so it serves only for the parts that have none.
({ elements: [root] }) => {
  const composed = new Set();
  const mark = scope => {
    for (const element of scope.querySelectorAll('*')) {
      for (let up = element; (element.shadowRoot || element.localName === 'slot') && up && !composed.has(up); up = up.parentElement) composed.add(up);
      if (element.shadowRoot) mark(element.shadowRoot);
    }
  };
  const textOf = node => {
    if (node instanceof Text) {
      const { whiteSpaceCollapse } = getComputedStyle(node.assignedSlot ?? node.parentElement ?? node.parentNode.host);
      return whiteSpaceCollapse === 'collapse' ? node.data.replace(/\s+/g, ' ') : node.data;
    }
    if (!(node instanceof Element)) return '';
    const { display } = getComputedStyle(node);
    if (display === 'none') return '';
    const children = node.assignedNodes?.().length ? node.assignedNodes() : (node.shadowRoot ?? node).childNodes;
    const text = composed.has(node) ? [...children].map(textOf).join('') : node.localName === 'br' ? '\n' : (node.innerText ?? node.textContent);
    return /^(inline|contents)/.test(display) ? text : display === 'table-cell' ? text + '\t' : `\0${text}\0`;
  };
  mark(root.parentNode);
  return composed.has(root) ? textOf(root).replace(/ ?\0[\0 ]*/g, '\n').trim() : null;
}
