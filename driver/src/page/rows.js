// Takes Playwright's tree of a frame. With `reuse`, a row of a long table or list comes from the last tree if nothing
// in it or above it was changed, and its parts are as visible, filled in, focused and hovered as they were.
(injected, root, options, lastTree, reuse) => {
  const MIN_ROWS = 500;
  const MAX_RECORDS = 5000;
  const LIST = /^(table|grid|rowgroup|list|listbox)$/;
  const NAMED_BY_CONTENT = /^(button|(grid)?cell|checkbox|\w+header|heading|link|menuitem\w*|option|radio|row|switch|tab|tooltip|treeitem)$/;
  const CONTROL = /^(button|link|checkbox|radio|switch|slider|spinbutton|\w+box|menuitem\w*|tab)$/;
  const kept = (globalThis[Symbol.for('rows')] ??= { rows: [], records: [] });
  kept.observer ??= new MutationObserver(records => {
    kept.records = kept.records.concat(records);
    if (kept.records.length > MAX_RECORDS) forget();
  });
  const forget = () => (kept.observer.disconnect(), Object.assign(kept, { rows: [], records: [] }));

  // What changes with no mutation. A shadow root or a frame can hide any change, so it never compares equal.
  const stateOf = parts =>
    Element.prototype.matches.call(parts[0], ':hover') + parts.map(part =>
      part.shadowRoot || part.contentWindow
        ? Math.random()
        : `${Element.prototype.checkVisibility.call(part, { visibilityProperty: true })} ${part === document.activeElement} ${part.value} ${part.checked ?? part.selected} ${part.indeterminate}`).join();

  const untouched = () => {
    const records = [...kept.records, ...kept.observer.takeRecords()];
    const idsOf = element => ['aria-labelledby', 'aria-owns', 'for'].flatMap(name => element.getAttribute(name)?.split(/\s+/) ?? []);
    const naming = [...document.querySelectorAll('[aria-labelledby], [aria-owns], label[for]')].flatMap(element => [element, ...idsOf(element).map(id => document.getElementById(id))]);
    const whole = new Set([...naming, ...records.flatMap(record => (record.attributeName ? record.target : [...record.addedNodes]))]);
    const inside = new Set();
    for (let node of [...whole, ...records.map(record => record.target)]) for (; node && !inside.has(node); node = node.parentNode) inside.add(node);
    const isUnder = node => !!node && (whole.has(node) || isUnder(node.parentNode));
    return kept.rows.filter(({ parts, state }) => parts[0].isConnected && !inside.has(parts[0]) && !isUnder(parts[0]) && stateOf(parts) === state);
  };

  const take = old => {
    // Playwright passes over an element that it believes to be slotted elsewhere. The page cannot see this property.
    for (const element of old.keys()) Object.defineProperty(element, 'assignedSlot', { value: true, configurable: true });
    let result;
    try {
      result = injected.ariaSnapshotJSON(root, options);
    } finally {
      for (const element of old.keys()) delete element.assignedSlot;
    }
    const tree = injected[lastTree];
    const [ELEMENT] = Object.getOwnPropertySymbols(tree.root);
    const rows = [];
    // A control has no ref while it has no size or lets the pointer through, which can end unseen.
    const lacksRef = aria => typeof aria !== 'string' && ((!aria.ref && !aria.disabled && CONTROL.test(aria.role)) || aria.children.some(lacksRef));
    const rowOf = (node, aria) => {
      const parts = [aria[ELEMENT], ...aria[ELEMENT].querySelectorAll('*')];
      return { node, aria, parts, state: !lacksRef(aria) && stateOf(parts), refs: parts.map(part => tree.refs.get(part)) };
    };
    const visit = (node, aria) => {
      if (typeof aria === 'string' || NAMED_BY_CONTENT.test(aria.role)) return;
      const list = aria[ELEMENT];
      if (!LIST.test(aria.role) || list.childElementCount < MIN_ROWS || list.getRootNode() !== document || aria.children.some(child => child[ELEMENT]?.parentNode !== list)) {
        return node.children?.forEach((child, i) => visit(child, aria.children[i]));
      }
      const fresh = new Map(aria.children.map((child, i) => [child[ELEMENT], rowOf(node.children[i], child)]));
      const own = [...list.children].flatMap(element => fresh.get(element) ?? old.get(element) ?? []);
      [node.children, aria.children] = [own.map(row => row.node), own.map(row => row.aria)];
      own.forEach(row => rows.push(row));
    };
    result.json.forEach((node, i) => visit(node, tree.root.children[i]));
    if (rows.filter(row => old.has(row.parts[0])).length < old.size) return take(new Map());
    for (const { parts, refs } of old.values()) {
      refs.forEach((ref, i) => ref && (tree.info.set(ref, { element: parts[i] }), tree.refs.set(parts[i], ref)));
    }
    forget();
    kept.rows = rows;
    if (rows.length) kept.observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
    if (old.size) result.json.push({ role: 'page', more: { partial: true } });
    return result;
  };

  if (root !== document.body || options.boxes) return injected.ariaSnapshotJSON(root, options);
  return take(new Map(reuse && kept.rows.length ? untouched().map(row => [row.parts[0], row]) : []));
}
