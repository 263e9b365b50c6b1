// Keeps a click from the viewer unless it is on this point of a live picture. end() tells whether it was.
([x, y]) => {
  const SLACK_PIXELS = 3;
  const listening = new AbortController();
  let hit = false;
  const hits = ({ target, clientX, clientY }) => {
    const { left, top, width } = target.getBoundingClientRect();
    return target.matches('#screen.live') && Math.hypot(left + (x * width) / 1280 - clientX, top + (y * width) / 1280 - clientY) < SLACK_PIXELS;
  };
  const screen = event => {
    if (event.type === 'mousedown') hit = hits(event);
    if (hit) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  for (const type of ['mousedown', 'mouseup', 'click']) addEventListener(type, screen, { capture: true, signal: listening.signal });
  return { end: () => (listening.abort(), hit) };
}
