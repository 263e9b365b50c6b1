// What a selector could go by: of one element and those around it, or of all that the frame shows. Java reads each as ElementFacts.
target => {
  const SHOWN = 'a, button, input, select, textarea, summary, label, h1, h2, h3, [role], [data-testid], [onclick]';
  const CONTENT = 'article, table, marquee, [role=article], [role=feed], [role=grid], [role=marquee], :is(h1, h2, h3, h4, h5, h6):has(a)';
  const MENUS = 'nav, header, footer, [role=navigation], [role=banner], [role=contentinfo], [role^=menu], [role=toolbar]';
  const attribute = (node, name) => (Element.prototype.getAttribute.call(node, name) ?? '').slice(0, 200);
  const words = text => (typeof text === 'string' ? text.replace(/\s+/g, ' ').trim().slice(0, 200) : '');
  const find = root => [...root.querySelectorAll('*')].flatMap(node => (node.shadowRoot ? [node, ...find(node.shadowRoot)] : node));
  const shown = node => node.checkVisibility({ visibilityProperty: true }) && node.getBoundingClientRect().width > 0;
  const isField = node => node.matches('input, select, textarea, :read-write');
  const hasPointer = node => Boolean(node) && getComputedStyle(node).cursor === 'pointer';
  const parent = node => node.parentElement ?? node.getRootNode().host;
  // The texts as they are read out: through slots and shadow roots, and without what is hidden or typed.
  const pieces = node => (node.localName === 'slot' ? node.assignedNodes({ flatten: true }) : [...(node.shadowRoot ?? node).childNodes]).flatMap(child => {
    if (!(child instanceof Element)) return child instanceof Text ? child.data : [];
    const { display } = getComputedStyle(child);
    if (isField(child) || display === 'none' || attribute(child, 'aria-hidden') === 'true') return [];
    return /^(inline|contents)$/.test(display) ? pieces(child) : [' ', ...pieces(child), ' '];
  });
  const ownText = node => pieces(node).join('');
  const leaves = nodes => nodes.filter(node => !node.childElementCount && !isField(node) && words(node.textContent) && shown(node));
  const wordsBefore = node => {
    const before = node.previousElementSibling ?? node.parentElement?.previousElementSibling;
    return before && !isField(before) && ownText(before);
  };
  const regionOf = node => (node.closest(CONTENT) ? 'content' : node.closest(MENUS) ? 'menu' : node.closest('li') ? 'content' : '');
  const describe = (node, label) => ({
    tag: words(node.localName),
    type: node.matches('input') ? node.type : '',
    role: attribute(node, 'role'),
    label: label ?? [
      (node.ariaLabelledByElements ?? []).map(ownText).join(' '),
      attribute(node, 'aria-label'),
      [...(node.labels ?? [])].map(ownText).join(' '),
      node.matches('input:is([type=submit], [type=button])') ? node.value : !isField(node) && ownText(node),
      attribute(node.querySelector('img[alt]') ?? node, 'alt'),
      attribute(node, 'title'),
      attribute(node, 'placeholder'),
      isField(node) && wordsBefore(node),
    ].map(words).find(Boolean) ?? '',
    firstText: label !== undefined || isField(node) ? '' : words(pieces(node).find(words)),
    attributes: Object.fromEntries(
      ['name', 'id', 'data-testid', 'aria-label', 'placeholder', 'title', 'href', 'class', 'autocomplete', 'maxlength']
        .concat(node.matches('input:is([type=radio], [type=submit], [type=button])') ? 'value' : [])
        .map(name => [name, attribute(node, name)])
        .filter(([, value]) => value),
    ),
    masked: node.matches('input') && (node.type === 'password' || /disc|circle|square/.test(getComputedStyle(node).webkitTextSecurity)),
    tick: (node.control ?? node).matches('[type=checkbox], [role=checkbox], [role=switch]'),
    checked: (node.control ?? node).matches(':checked, [aria-checked=true]'),
    pointer: hasPointer(node),
    opensList: node.matches('input:is([readonly], [role=combobox], [aria-haspopup], [role=combobox] *)'),
    choice: node.matches('select') ? (node.selectedOptions[0]?.label.slice(0, 200) ?? '') : '',
    region: regionOf(node),
  });
  if (!target) {
    const all = find(document);
    const elements = all.filter(node => (node.matches(SHOWN) || (hasPointer(node) && !hasPointer(parent(node)))) && shown(node)).slice(0, 500).map(node => describe(node));
    return JSON.stringify({ elements, texts: leaves(all).slice(0, 500).map(node => words(node.textContent)) });
  }
  // An element around it goes by its first other text, and the rest of it, which may be a long table, is not read.
  const line = [describe(target)];
  for (let node = parent(target); node && line.length < 7 && !node.matches('body'); node = parent(node)) {
    const other = leaves([...node.querySelectorAll('*')].slice(0, 50)).find(leaf => !target.contains(leaf));
    line.push(describe(node, words(other?.textContent)));
  }
  return JSON.stringify({ elements: line, texts: [] });
}
