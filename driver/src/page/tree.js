// Playwright's accessibility tree of one frame, as text, and under `more` what that tree leaves out.
({ injected, elements: [root] }, { detailed, since, reuse, lastTree, ...options }, takeTree, noteLooks, withMends) => {
  const CELL = /^(cell|gridcell|columnheader|rowheader)$/;
  const PLAIN = /^(generic|code|strong|emphasis|mark)$/;
  const SAYS = /[^\s\p{Co}]/u;
  const ICON = /icon|glyph|symbol|lucide|^(fa|bi|mdi|ti|ri|pi)-/;
  const [result, closedHosts] = withMends(injected, closed => [takeTree(injected, root, options, lastTree, reuse), closed]);
  const tree = injected[lastTree].root;
  const [ELEMENT] = Object.getOwnPropertySymbols(tree);
  const nodes = new Map();

  const isPlain = node => typeof node === 'string' || (PLAIN.test(node.role) && !node.cursor && (node.children ?? []).every(isPlain));
  const keepsLines = (node, element) =>
    (element.localName === 'pre' || (node.text && /\n|  /.test(element.textContent))) &&
    getComputedStyle(element.querySelector('pre') ?? element).whiteSpaceCollapse !== 'collapse' &&
    getComputedStyle(element).textTransform === 'none' &&
    (node.children ?? []).every(isPlain) &&
    /\n|  /.test(element.innerText?.trim() ?? '');

  const hintFor = element => {
    const parts = [element, ...element.querySelectorAll('*')].slice(0, 10);
    const first = name => parts.map(part => part.getAttribute(name)).find(Boolean);
    const icon = parts.flatMap(part => [...part.classList]).filter(name => ICON.test(name)).join(' ');
    return first('title') || first('aria-label') || icon || first('data-icon') || first('name') || first('id') || first('href') || first('class');
  };

  // A cell that is invisible keeps its room, but is not in the tree.
  const gapBefore = cell => {
    let gap = 0;
    for (let other = cell.previousElementSibling; other && !nodes.has(other) && other.matches('td, th, [role$=cell], [role$=header]'); other = other.previousElementSibling) {
      if (other.checkVisibility() && !other.checkVisibility({ visibilityProperty: true })) gap += other.colSpan ?? 1;
    }
    return Math.min(gap, 65534);
  };

  // A tick or a cross can be all that a cell says.
  const iconIn = cell => {
    if (cell.querySelector('a, button, input, [role=button]')) return undefined;
    const draws = part => part.matches('svg, img') || [...part.classList].some(name => ICON.test(name));
    const icon = [...cell.querySelectorAll('*')].find(part => !(part instanceof HTMLFormElement) && draws(part) && part.checkVisibility({ visibilityProperty: true, opacityProperty: true }) && part.getBoundingClientRect().width);
    return icon && (/^https?:[^?#]*\/([^?#]+)/.exec(icon.src)?.[1] || hintFor(icon) || 'picture');
  };

  const valueOf = ({ role }, element) => {
    if (element.localName === 'input') return [...(element.files ?? [])].map(file => file.name).join(', ');
    if (!/^(progressbar|meter|slider|spinbutton)$/.test(role)) return undefined;
    return element.ariaValueText || element.ariaValueNow || (element.matches('progress[value], meter') && `${element.value} of ${element.max}`);
  };

  const shownText = element => element.innerText.replace(/[\u200b\u00ad]/g, '').trimEnd();

  // Playwright takes the text of a text box for its first value, and leaves it out. That is right only for a text area.
  const lacksOwnText = element =>
    element instanceof HTMLElement && element.localName !== 'textarea' &&
    [...element.childNodes].some(child => child.textContent.trim() && (child instanceof Text || (child instanceof Element && !nodes.has(child) && getComputedStyle(child).display === 'inline')));

  // Playwright takes a <th> beside a filled <td> for its row's header, even where that cell only selects all rows.
  const headsColumn = cell => {
    if (!cell.matches('th:not([scope], [role])')) return false;
    const row = cell.parentElement;
    if (row.parentElement.localName === 'thead') return true;
    const below = row.rowIndex === 0 && row.closest('table').rows[1]?.cells[cell.cellIndex];
    return below?.localName === 'td' && [...row.cells].every(each => each.localName === 'th' || each.querySelector('input, button, [role=checkbox]') || !each.textContent.trim());
  };

  const visit = (node, aria, inEditor) => {
    if (typeof aria !== 'object') return;
    node.more &&= undefined;
    const element = aria[ELEMENT];
    nodes.set(element, node);
    // A form's fields stand in for its own members of the same name.
    if (!(element instanceof HTMLFormElement)) extend(node, aria, element);
    // An editor need have no role, and its box may be left out in favour of its only paragraph.
    const editable = element.isContentEditable === true;
    if (editable && !inEditor && !/box$/.test(node.role)) node.editable = true;
    node.children?.forEach((child, i) => visit(child, aria.children[i], editable));
    if (node.role === 'textbox' && lacksOwnText(element)) {
      const controls = (node.children ?? []).filter(child => typeof child !== 'string' && !isPlain(child) && child.role !== 'paragraph');
      Object.assign(node, controls.length ? { text: undefined, children: [shownText(element), ...controls] } : { text: shownText(element), children: undefined });
    }
  };

  const extend = (node, aria, element) => {
    const add = (key, value) => value && ((node.more ??= {})[key] = value);
    if (closedHosts.has(element)) node.unread = true;
    if (node.role === 'rowheader' && headsColumn(element)) node.role = 'columnheader';
    if (CELL.test(node.role)) {
      const whole = (own, stated) => Math.max(0, Math.min(own ?? (parseInt(stated) || 1), 65534));
      const [columns, rows] = [whole(element.colSpan, element.ariaColSpan), whole(element.rowSpan, element.ariaRowSpan) || 65534];
      add('columns', columns > 1 && columns);
      add('rows', rows > 1 && rows);
      add('column', element.ariaColIndex && whole(undefined, element.ariaColIndex));
      add('gap', !element.ariaColIndex && gapBefore(element));
      add('icon', !SAYS.test(aria.name + element.textContent) && iconIn(element));
    }
    if ((node.cursor || /^(button|link|menuitem|tab)$/.test(node.role)) && !SAYS.test(aria.name + element.textContent)) add('hint', hintFor(element));
    add('value', valueOf(node, element));
    if (element.localName === 'summary') node.expanded = element.parentNode.open || undefined;
    if (node.role === 'generic' && (element.hasAttribute('draggable') || element.hasAttribute('onclick') || element.hasAttribute('tabindex') || /grab|move/.test(aria.box.cursor))) add('handled', true);
    if (element.localName === 'textarea') node.text = element.value;
    else if (keepsLines(node, element)) {
      Object.assign(node, { text: shownText(element), children: undefined });
      if (node.name === injected.utils.normalizeWhiteSpace(node.text)) node.name = undefined;
    }
    if (detailed) {
      add('href', node.url && !node.url.startsWith('data:') && typeof element.href === 'string' && element.href);
      add('inline', aria.box.inline);
      add('ordered', element.localName === 'ol');
      add('preformatted', !!node.text && !!(element.closest('pre') ?? element.querySelector('pre')));
      add('statedRows', Math.max(0, Math.min(parseInt(element.ariaRowCount), 1e9)));
    }
  };

  result.json.forEach((node, i) => visit(node, tree.children[i]));
  if (root === document.body) result.json.push(...noteLooks(nodes, since));
  return JSON.stringify(result);
}
