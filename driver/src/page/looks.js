// Notes on each of the tree's `nodes` how its element has changed, in ways that the tree may not show, since an action
// began at `since`. It returns a node for what concerns the page as a whole.
(nodes, since) => {
  const MAX_ELEMENTS = 500;
  const MAX_TEXTS = 20;
  const EVERYTHING = { subtree: true, childList: true, attributes: true, attributeOldValue: true, characterData: true };
  const kept = (globalThis[Symbol.for('looks')] ??= { changes: new Map(), roots: new WeakSet(), texts: [] });

  const changeOf = element => {
    if (!kept.changes.has(element) && kept.changes.size < MAX_ELEMENTS) kept.changes.set(element, { at: Date.now(), old: new Map(), moved: new Set() });
    return kept.changes.get(element);
  };
  // A toast or a "Copied" can be gone again before the tree is taken.
  const noteText = node => {
    const holder = node instanceof Text ? node.parentElement : node;
    const text = holder instanceof Element && kept.texts.length < MAX_TEXTS && String(node.textContent).trim().slice(0, 100);
    if (text && Element.prototype.checkVisibility.call(holder)) kept.texts.push({ at: Date.now(), text, root: Node.prototype.getRootNode.call(node) });
  };
  const note = ({ type, target, attributeName, oldValue, addedNodes, removedNodes }) => {
    if (type === 'characterData') return noteText(target);
    addedNodes.forEach(noteText);
    const change = changeOf(target instanceof ShadowRoot ? target.host : target);
    if (attributeName && change?.old.has(attributeName) === false) change.old.set(attributeName, oldValue);
    for (const node of [...addedNodes, ...removedNodes]) {
      if (change && node instanceof Element && !change.moved.delete(node) && change.moved.size < MAX_ELEMENTS) change.moved.add(node);
    }
  };
  const place = () => `${scrollX} ${scrollY}`;
  // Bringing an element under the pointer is not what the action did.
  if (!kept.observer) for (const type of ['pointermove', 'pointerdown']) addEventListener(type, () => (kept.place = place()), true);
  kept.observer ??= new MutationObserver(records => records.forEach(note));
  for (const root of [document, ...[...nodes.keys()].map(element => element.getRootNode())]) {
    if (kept.roots.has(root)) continue;
    kept.roots.add(root);
    kept.observer.observe(root, EVERYTHING);
    root.addEventListener('scroll', ({ target }) => Object.assign(changeOf(target) ?? {}, { scrolled: true }), true);
    root.addEventListener('invalid', ({ target }) => Object.assign(changeOf(target) ?? {}, { invalid: true }), true);
  }

  const classes = (sign, names, others) => names.filter(name => name && !others.includes(name)).map(name => ` ${sign}${name}`).join('');
  const attribute = (element, name, old) => {
    const now = Element.prototype.getAttribute.call(element, name);
    if (name !== 'class') return (name === 'style' ? (now ?? '') !== (old ?? '') : now !== old) && name;
    const [is, was] = [now, old].map(text => (text ?? '').split(/\s+/));
    const difference = classes('+', is, was) + classes('-', was, is);
    return difference && 'class' + difference;
  };

  const page = { role: 'page', more: { unsure: kept.changes.size >= MAX_ELEMENTS } };
  page.more.unsure ||= [...document.querySelectorAll('canvas, video')].some(element => element.checkVisibility());
  const moves = animation => !(animation instanceof CSSTransition) && (animation.playState === 'running' || performance.timeOrigin + animation.startTime >= since);
  page.more.unsure ||= document.getAnimations().some(moves);
  if (kept.texts.splice(0).some(({ at, text, root }) => at >= since && !(root.body ?? root).textContent?.includes(text))) page.more.look = 'a text came and went';
  const sheets = [...document.styleSheets, ...document.adoptedStyleSheets].map(sheet => [sheet.href ?? sheet.cssRules.length, sheet.disabled, sheet.media]).join();
  if (sheets !== (kept.sheets ?? sheets)) page.more.look = 'style sheets';
  kept.sheets = sheets;
  // The page's own event may still be on its way.
  if (place() !== (kept.place ?? place())) page.more.look = 'scrolled';
  kept.place = place();
  kept.changes.delete(document);
  for (const [element, { at, old, moved, scrolled, invalid }] of kept.changes) {
    // The browser's bubble is no part of the page. It points at the field that it has focused.
    if (invalid && element.matches(':focus:invalid') && nodes.has(element)) (nodes.get(element).more ??= {}).objection = element.validationMessage;
    const what = [...[...old].map(([name, value]) => attribute(element, name, value)), moved.size && 'content', scrolled && 'scrolled'].filter(Boolean);
    if (!what.length || !element.isConnected || document.head?.contains(element)) continue;
    let shown = element;
    while (shown && !nodes.has(shown)) shown = shown.parentNode ?? shown.host;
    // What was changing already is not the action's doing, or not only.
    if (at < since) page.more.unsure = true;
    else (((shown !== document.body && nodes.get(shown)) || page).more ??= {}).look = what.join(', ');
  }
  kept.changes.clear();
  return page.more.unsure || page.more.look ? [page] : [];
}
