// Where the element is that control.js last saw acted on.
() => {
  const element = globalThis[Symbol.for('acted')]?.deref();
  const box = element?.isConnected && element.getBoundingClientRect();
  return box?.width ? { x: box.x, y: box.y, width: box.width, height: box.height } : null;
}
