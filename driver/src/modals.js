// A tab's open dialogs and file choosers. They are in `tab.modals`, the oldest first.
'use strict';
const { EventEmitter, once } = require('node:events');
const { setTimeout: sleep } = require('node:timers/promises');
const { release } = require('./playwright');

const MAX_CHOOSERS = 10;
const openings = new EventEmitter().setMaxListeners(0);

const clear = (tab, modal) => (tab.modals = tab.modals.filter(other => other !== modal));

function follow(tab) {
  const open = modal => {
    tab.modals.push(modal);
    openings.emit(`tab ${tab.id}`);
  };
  tab.page.on('dialog', dialog => open({ type: 'dialog', description: `"${dialog.type()}" dialog with message "${dialog.message()}"`, dialog }));
  tab.page.on('dialogclosed', dialog => {
    clear(tab, tab.modals.find(modal => modal.dialog === dialog));
    release(dialog);
  });
  tab.page.on('filechooser', fileChooser => {
    const modal = { type: 'fileChooser', description: 'File chooser', fileChooser };
    if (openings.emit(`chooser ${tab.id}`, modal)) return;
    open(modal);
    const choosers = tab.modals.filter(modal => modal.fileChooser);
    if (choosers.length > MAX_CHOOSERS) clear(tab, choosers[0]);
  });
}

// Ends when the work does, or with no result as soon as a dialog or a file chooser opens.
function untilOneOpens(tab, work) {
  const ended = new AbortController();
  return Promise.race([once(openings, `tab ${tab.id}`, ended).then(() => {}), work]).finally(() => ended.abort());
}

// The file chooser that `opener()` brings up, if one comes in time. It does not end the call, as any other would.
async function chooserOf(tab, opener, { timeout }) {
  const ended = new AbortController();
  const opened = once(openings, `chooser ${tab.id}`, ended).then(([modal]) => modal, () => {});
  try {
    await opener();
    return await Promise.race([opened, sleep(timeout, undefined, ended)]);
  } finally {
    ended.abort();
  }
}

module.exports = { follow, clear, untilOneOpens, chooserOf };
