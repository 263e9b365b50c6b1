// Playwright can fail only its own calls. Any other step of an action goes through here, so that no input follows an abort.
'use strict';
const { addAbortListener, setMaxListeners } = require('node:events');

let controller;

// An action that has outlived its call shares the signal of those after it.
function beginAction() {
  if (controller && !controller.signal.aborted) return;
  controller = new AbortController();
  setMaxListeners(0, controller.signal);
}

const abort = () => controller?.abort(new Error('aborted'));
const throwIfAborted = () => controller?.signal.throwIfAborted();

// Ends as `work` does, or fails as soon as the action is aborted.
function unlessAborted(work) {
  const { signal } = controller;
  return new Promise((resolve, reject) => {
    const listener = addAbortListener(signal, () => reject(signal.reason));
    work.then(resolve, reject).finally(listener[Symbol.dispose]);
  });
}

module.exports = { beginAction, abort, throwIfAborted, unlessAborted };
