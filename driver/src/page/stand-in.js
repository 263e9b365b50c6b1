// Where the pointer must go for a target that it cannot reach: onto what draws a hidden control, or first over the row that reveals it.
(target, { around, shows }) => {
  const CONTROLS = 'a[href], button, input, select, textarea';
  const MAX_WIDGET_HEIGHT = 80;
  const style = getComputedStyle(target);
  const box = target.getBoundingClientRect();
  const takesPointer = element => shows(element) && getComputedStyle(element).pointerEvents !== 'none';

  // A label's middle can be a link, as in "I accept the terms".
  function freePoint(element) {
    const whole = element.getBoundingClientRect();
    const taken = [...element.querySelectorAll(CONTROLS)].filter(each => each !== target).flatMap(each => [...each.getClientRects()]);
    const points = [...element.getClientRects()].flatMap(line => [line.x + line.width / 2, line.left + 3, line.right - 3].map(x => ({ x, y: line.y + line.height / 2 })));
    const free = points.find(({ x, y }) => !taken.some(rect => x >= rect.left && x <= rect.right && y >= rect.top && y <= rect.bottom));
    return free && { element, position: { x: free.x - whole.x - element.clientLeft, y: free.y - whole.y - element.clientTop } };
  }

  if (/^(checkbox|radio)$/.test(target.control?.type) && target.querySelector('a[href]') && takesPointer(target)) return freePoint(target);
  if (target.matches('input:is([type=checkbox], [type=radio], [role=combobox])')) {
    const top = target.getRootNode().elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    if (top === target && shows(target)) return null;
    const holdsOnlyIt = each => each.offsetHeight <= MAX_WIDGET_HEIGHT && each.querySelectorAll('input:not([type=hidden], [aria-hidden=true])').length === 1;
    const labels = target.role === 'combobox' ? [] : [...target.labels];
    const drawings = [...labels, ...around(target).slice(0, 2).filter(holdsOnlyIt)].filter(takesPointer);
    const hidden = !takesPointer(target) || style.opacity === '0' || style.clip !== 'auto' || style.clipPath !== 'none';
    return drawings.filter(each => hidden || each.contains(top)).map(freePoint).find(Boolean);
  }
  if (takesPointer(target) && box.left < innerWidth) return null;
  const row = around(target).find(each => takesPointer(each) && each.getBoundingClientRect().left < innerWidth);
  return row && { element: row, reveals: true };
}
