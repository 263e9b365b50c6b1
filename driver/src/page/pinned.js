// The selector engine `pinned=KEY`, which finds an element that pin.js has kept.
({
  queryAll: (root, key) => [globalThis[Symbol.for('pins')]?.get(key)?.deref()].filter(element => element?.isConnected),
})
