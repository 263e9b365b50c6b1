// Lists the filled fields of a frame, and its odd texts near words that match `hints`, each with what labels it.
(hints, newHeaders) => {
  const ODD = /[\d!@#$%^&*]|[a-z][A-Z]|[A-Z]{12}|[a-z]{14}|\w{3}-\w{3}/;
  const GROUPS = /(\b\w{3,5} ){3}\w{3,5}\b|\d{3} \d{3}/;
  const TABLE = 'table, [role=table], [role=grid], [role=treegrid]';
  const HEADER = 'th, thead td, [role=columnheader]';
  const CELL = 'td, [role=cell], [role=gridcell]';
  const MAX_COLUMNS = 2000;
  const MAX_HEADER = 40;
  // These common headers name no secret, and each would cost a look at the layout of every value below it.
  const VAGUE = /^(authors?|code|keys?)$/i;
  const hinted = new RegExp(hints, 'iu');
  // A form's fields stand in for its own members of the same name, so a form is asked nothing.
  const outside = document.documentElement;
  const fields = [];
  const tables = [];
  const columns = new Map();
  const recent = [];
  const drawn = newHeaders();
  let before = '';
  let heading = '';
  let prose = '';
  let run = 0;
  let passwords = 0;
  const textOf = element => element?.textContent.slice(0, 200) ?? '';

  // Gives each cell of a table the header that stands over it, whatever spans lie between.
  // Done in the page, since otherwise every text of a table with one hinted header would have to be sent.
  const place = table => {
    // Headers that stay in view are often a table of their own, just ahead.
    const ahead = tables[tables.lastIndexOf(table) - 1];
    const lends = ahead && !table.querySelector(HEADER) && ahead.querySelector(HEADER) && !ahead.querySelector(CELL);
    const [headers, freeFrom] = [lends ? place(ahead) : [], []];
    let top = true;
    [...table.querySelectorAll('tr, [role=row]')].filter(row => row.closest(TABLE) === table).forEach((row, y) => {
      top &&= !!row.querySelector(HEADER) && !(row.lastElementChild.matches('tbody td') && !row.lastElementChild.querySelector('[type=checkbox], [role=checkbox]'));
      let x = 0;
      for (const cell of row.cells ?? row.querySelectorAll('[role$=cell], [role$=header]')) {
        for (x = Math.max(x, cell.ariaColIndex - 1 || 0); freeFrom[x] > y; ) x++;
        const [across, down] = [cell.colSpan ?? (+cell.ariaColSpan || 1), cell.rowSpan ?? (+cell.ariaRowSpan || 1)];
        const header = top && cell.matches(HEADER) && textOf(cell).trim();
        if (!top) columns.set(cell, headers[x]);
        for (const end = Math.min(x + across, MAX_COLUMNS); x < end; x++) {
          freeFrom[x] = y + down;
          if (header && (across === 1 || !headers[x])) headers[x] = header;
        }
      }
    });
    columns.set(table, '');
    return headers;
  };
  const columnOf = element => {
    const cell = element.closest(CELL);
    const table = cell?.closest(TABLE);
    if (table && !columns.has(table)) place(table);
    return columns.get(cell) ?? '';
  };
  const around = element => {
    const { above, elsewhere } = drawn.at(element);
    const ahead = recent.slice(-3).map(words => (elsewhere.includes(words) ? '…' : words));
    return { recent: ahead, heading, prose, column: columnOf(element), above, code: !!element.closest('code, pre, kbd, samp, dd') };
  };

  const field = element => {
    // A "show password" button changes the type, not the content.
    element.wasPassword ||= element.type === 'password';
    passwords += element.type === 'password' && element.checkVisibility();
    if (!element.value && !element.defaultValue) return;
    const labelledBy = (element.getAttribute('aria-labelledby') ?? '').split(' ');
    const labels = [...(element.labels ?? []), ...labelledBy.map(id => element.getRootNode().getElementById(id))];
    const group = element.closest('fieldset, [role=group]');
    fields.push({
      type: element.wasPassword || getComputedStyle(element).webkitTextSecurity !== 'none' ? 'password' : element.type,
      autocomplete: element.getAttribute('autocomplete') ?? '',
      label: [...labels.map(textOf), element.ariaLabel, element.placeholder, element.title].join('\n').trim(),
      name: `${element.name} ${element.id}`,
      before: `${group?.ariaLabel ?? ''} ${before}`,
      maxLength: element.maxLength,
      values: [element.value, element.defaultValue],
      run,
      around: around(element),
    });
    if (element.type !== 'hidden') recent.push(element.type !== 'password' && /^[A-Z][A-Z\d_]{2,64}$/.test(element.value) ? element.value : '…');
  };

  // A key can be drawn as a row of short pieces.
  const piecesOf = piece => {
    const row = piece.parentElement;
    if (!row || row instanceof HTMLFormElement || row.firstElementChild !== piece || row.childElementCount < 3 || row.childElementCount > 20) return '';
    const pieces = [...row.children].map(each => (each.childElementCount ? '' : each.textContent.trim()));
    return pieces.every(each => /^\w{3,5}$/.test(each)) ? pieces.join(' ') : '';
  };

  const text = node => {
    const parent = node.parentElement instanceof HTMLFormElement ? outside : (node.parentElement ?? node.parentNode.host);
    const words = node.data.trim();
    if (!words || !parent || ['script', 'style', 'textarea'].includes(parent.localName)) return;
    const whole = (words.length < 6 && piecesOf(parent)) || words;
    if (whole.length <= 4096 && (GROUPS.test(whole) || whole.split(/\s+/).some(word => word.length >= 6 && (ODD.test(word) || parent.matches('dd, code'))))) {
      const near = around(parent);
      if ([whole, ...near.recent, heading, prose, near.column, ...near.above].some(each => hinted.test(each))) {
        fields.push({ type: 'word', before, linked: !!parent.closest('a'), values: [whole], run: ++run, around: near });
      }
    }
    const worded = /\p{L}/u.test(words);
    if (worded) [before, run] = [words.slice(-200), run + 1];
    if ((!worded && words.length < 4) || parent.closest('button')) return;
    recent.splice(0, recent.push(words.slice(-200)) - 3);
    if (words.length <= MAX_HEADER && hinted.test(words) && !VAGUE.test(words) && !parent.closest(`${CELL}, th`)) drawn.note(parent, words);
    if (parent.closest('h1, h2, h3, h4, h5, h6, legend, caption, summary, [role=heading]')) [heading, prose] = [before, ''];
    else if (words.length > 24 && words.includes(' ') && /\p{Ll}{3}|\p{Lo}{3}/u.test(words)) prose = words.slice(0, 400);
  };

  const walk = root => {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
    for (let node; (node = walker.nextNode()); ) {
      if (node instanceof Text) text(node);
      else if (node instanceof HTMLInputElement || node instanceof HTMLTextAreaElement) field(node);
      else if (Element.prototype.matches.call(node, TABLE)) tables.push(node);
      if (node.shadowRoot) walk(node.shadowRoot);
    }
  };

  walk(document);
  const square = [...document.querySelectorAll('img, canvas, svg')].some(picture => picture.clientWidth >= 60 && Math.abs(picture.clientWidth - picture.clientHeight) < picture.clientWidth / 8);
  return { title: document.title, document: performance.timeOrigin, passwords, fields, beside: square ? document.body?.innerText.slice(0, 5000) : undefined };
}
