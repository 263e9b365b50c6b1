// Lists the texts that a frame shows, replaces some of them for a capture, or puts them back.
({ list, replace }) => {
  const PAINT = { background: '#444', color: '#fff' };
  const BLOT = { filter: 'contrast(0)', background: '#444' };
  const kept = (globalThis[Symbol.for('cover')] ??= { places: [], undo: [] });

  // A QR code may be drawn in any of these. Its key, `picture`, is ours, and holds the cover's text.
  const isSquare = node => {
    const box = node instanceof Element && Element.prototype.matches.call(node, 'img, canvas, svg, table, [role=img]') && node.getBoundingClientRect();
    return box?.width >= 60 && Math.abs(box.width - box.height) < box.width / 8;
  };

  // Text that CSS makes. Its key is the name of its pseudo-element.
  const PSEUDO = ['::before', '::after', '::marker'];
  const cssText = (element, pseudo) => {
    const style = getComputedStyle(element, pseudo);
    const content = pseudo === '::marker' && style.content === 'normal' ? style.listStyleType : style.content;
    const strings = [...content.matchAll(/(url\()?"((?:[^"\\]|\\.)*)"/g)].filter(([, url]) => !url);
    return strings.map(([, , text]) => text.replace(/\\([\da-f]+ ?|.)/g, (all, sign) => (/^[\da-f]/.test(sign) ? ' ' : sign))).join('');
  };
  const made = [];

  const walk = root => {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
    for (let node; (node = walker.nextNode()); ) {
      if (node instanceof Text) {
        if (!['script', 'style'].includes(node.parentElement?.localName)) kept.places.push([node, 'data']);
      } else if (node instanceof HTMLInputElement || node instanceof HTMLTextAreaElement) {
        if (!['hidden', 'file', 'checkbox', 'radio'].includes(node.type)) kept.places.push([node, 'value']);
        kept.places.push([node, 'placeholder']);
      }
      if (node instanceof HTMLImageElement && !node.naturalWidth) made.push([node, 'alt']);
      if (node instanceof HTMLOptGroupElement || (node instanceof HTMLOptionElement && node.hasAttribute('label'))) made.push([node, 'label']);
      if (node instanceof Element) made.push(...PSEUDO.filter(pseudo => cssText(node, pseudo)).map(pseudo => [node, pseudo]));
      if (isSquare(node)) kept.places.push([node, 'picture']);
      // closed-roots.js has put the closed ones here.
      const shadow = node.shadowRoot ?? globalThis[Symbol.for('closed roots')]?.get(node);
      if (shadow) walk(shadow);
    }
  };

  if (list) {
    kept.places = [];
    walk(document);
    // These come last, so that they part no value that is spread over several texts.
    kept.places = kept.places.concat(made);
    return kept.places.map(([node, key]) => [key, PSEUDO.includes(key) ? cssText(node, key) : (node[key] ?? '')]);
  }
  if (!replace) {
    for (const [node, key, text, cover, paint] of kept.undo.splice(0)) {
      if (node[key] === cover) node[key] = text;
      paint?.cancel();
    }
    kept.places = [];
  }
  for (const [index, cover] of replace ?? []) {
    const [node, key] = kept.places[index];
    if (PSEUDO.includes(key)) {
      const look = { content: `"${CSS.escape(cover)}"`, ...PAINT };
      kept.undo.push([node, key, '', '', Element.prototype.animate.call(node, [look, look], { fill: 'forwards', pseudoElement: key })]);
      continue;
    }
    const text = node[key];
    node[key] = cover;
    const box = node instanceof Text ? node.parentElement : node;
    const look = key === 'picture' ? BLOT : box && !box.childElementCount && PAINT;
    const paint = look ? box.animate([look, look], { fill: 'forwards' }) : undefined;
    kept.undo.push([node, key, text, node[key], paint]);
  }
  return true;
}
