// Gives files to a file input, or to the file chooser that a button opens.
'use strict';
const { idOf } = require('./playwright');
const { partOf } = require('./pins');
const files = require('./files');
const modals = require('./modals');
const pointer = require('./pointer');

// No paths cancels the chooser. It stays open if it refuses the files.
async function answer(tab, modal, paths) {
  modals.clear(tab, modal);
  if (!paths) return modal.fileChooser.element().dispatchEvent('cancel').catch(() => {}); // Its page may be gone.
  await modal.fileChooser.setFiles(paths.map(files.pathOf)).catch(error => {
    tab.modals.push(modal);
    throw error;
  });
}

async function setFiles({ tab, limit, isCleared }, target, paths) {
  const open = tab.modals.find(modal => modal.fileChooser);
  const input = await partOf(target, 'file-input');
  if (input.element) {
    modals.clear(tab, open);
    return input.element.setInputFiles(paths.map(files.pathOf), limit);
  }
  const modal = open ?? (await modals.chooserOf(tab, () => pointer.click(target, limit), limit));
  if (!modal) throw new Error('the target is no file input, and a click on it opened no file chooser; name the input or its button');
  if (!isCleared(idOf(await modal.fileChooser.element().ownerFrame()))) throw new Error('the file chooser belongs to a frame of another origin, so it got no file');
  await answer(tab, modal, paths);
}

module.exports = { answer, setFiles };
