// For inspect.js: the column headers of what is laid out as a table, in a grid or in rows, and has no markup of one.
() => {
  const MAX_HEADERS = 20;
  const MAX_WRAPPERS = 4;
  const SLACK = 12; // Pixels, for padding that differs.
  const headers = [];
  const boxOf = element => Element.prototype.getBoundingClientRect.call(element);
  const isPlain = element => element instanceof HTMLElement && !(element instanceof HTMLFormElement);

  const neighboursOf = cell => {
    const box = boxOf(cell);
    const isBeside = other => other.width > 0 && other.top < box.bottom && box.top < other.bottom && (other.left >= box.right - 1 || other.right <= box.left + 1);
    return [cell.previousElementSibling, cell.nextElementSibling].filter(other => isPlain(other) && isBeside(boxOf(other)));
  };
  // The element and those around it, as far as they have a neighbour on their line.
  const cellsAround = element => {
    const line = [];
    for (let up = element; isPlain(up) && line.length < MAX_WRAPPERS; up = up.parentElement) line.push(up);
    return line.filter(cell => isPlain(cell.parentElement) && getComputedStyle(cell).display !== 'inline' && neighboursOf(cell).length);
  };
  // A label beside its value or its button is no header.
  const isHeader = cell => /^\P{N}{1,40}$/u.test(cell.textContent.trim()) && /\p{L}/u.test(cell.textContent) && !cell.matches('button, code') && !cell.querySelector('code, input:not([type=checkbox])');

  const isUnder = ({ cell, box }, header) => {
    const row = cell.parentElement;
    const aligned = Math.abs(box.left - header.box.left) <= SLACK || (row === header.row && box.left < header.box.right && header.box.left < box.right && box.width < boxOf(row).width / 2);
    const inPlace = row !== header.row && row.children[header.index] === cell && row.childElementCount === header.row.childElementCount;
    return aligned || inPlace;
  };

  return {
    // Takes a text that may be a header.
    note(element, words) {
      if (element.closest('nav, [role=tablist], [role=menubar]')) return;
      const cell = cellsAround(element).find(each => isHeader(each) && neighboursOf(each).some(isHeader));
      if (!cell) return;
      const row = cell.parentElement;
      headers.push({ words, row, index: [...row.children].indexOf(cell), box: boxOf(cell), scope: row.parentElement?.parentElement ?? row });
      if (headers.length > MAX_HEADERS) headers.shift();
    },
    // The headers over an element, and those of columns to its right, which come just before the first row's values.
    at(element) {
      const near = headers.filter(header => Node.prototype.contains.call(header.scope, element));
      const box = near.length && boxOf(element);
      const higher = near.filter(header => header.box.bottom <= box.top + 1);
      const cells = higher.length ? cellsAround(element).map(cell => ({ cell, box: boxOf(cell) })) : [];
      const above = higher.filter(header => cells.some(cell => isUnder(cell, header)));
      const elsewhere = higher.filter(header => cells.length && !above.includes(header) && box.right <= header.box.left + 1);
      return { above: above.map(header => header.words), elsewhere: elsewhere.map(header => header.words) };
    },
  };
}
