// Finds the closed shadow roots of a page, which only DevTools can, and hands them to page/cover.js.
'use strict';
const { idOf, isolatedWorldOf } = require('./playwright');

const KEEP = `function () { const root = this.getRootNode(); (globalThis[Symbol.for('closed roots')] ??= new WeakMap()).set(root.host, root); }`;

// The nodes come as they are drawn, with no roots, so the children of a host lead to its root. One child of each parent is enough.
function nodesInClosedRoots({ parentIndex, backendNodeId, shadowRootType, pseudoType }, strings) {
  const pseudo = new Set(pseudoType?.index);
  const inside = (shadowRootType?.index ?? []).filter((node, i) => strings[shadowRootType.value[i]] === 'closed' && !pseudo.has(node));
  return [...new Map(inside.map(node => [parentIndex[node], backendNodeId[node]])).values()];
}

async function keep({ session, executionContextId }, backendNodeId) {
  const { object: { objectId } } = await session.send('DOM.resolveNode', { backendNodeId, executionContextId });
  await session.send('Runtime.callFunctionOn', { objectId, functionDeclaration: KEEP });
  await session.send('Runtime.releaseObject', { objectId });
}

// Returns a function that does it for one frame. The frames of a process share one reading.
function newRevealer() {
  const readings = new Map();
  return async frame => {
    const world = isolatedWorldOf(frame);
    if (!readings.has(world.session)) readings.set(world.session, world.session.send('DOMSnapshot.captureSnapshot', { computedStyles: [] }));
    const { documents, strings } = await readings.get(world.session);
    const own = documents.filter(document => strings[document.frameId] === idOf(frame));
    await Promise.all(own.flatMap(({ nodes }) => nodesInClosedRoots(nodes, strings)).map(node => keep(world, node)));
  };
}

module.exports = { newRevealer };
