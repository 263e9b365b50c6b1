// Keeps the element that a script has found under a key, and passes on what the script says of it.
(found, key, target) => {
  if (!found) return null;
  const { element, ...facts } = found;
  if (element) (globalThis[Symbol.for('pins')] ??= new Map()).set(key, new WeakRef(element));
  return { ...facts, isPinned: !!element, isTarget: element === target };
}
