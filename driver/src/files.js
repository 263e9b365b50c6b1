// Files cross the pipe in pieces, named by number: the two users share no directory.
'use strict';
const fs = require('node:fs');
const path = require('node:path');
const { setTimeout: sleep } = require('node:timers/promises');
const line = require('./line');

const PIECE = 1 << 20;
const paths = new Map();
const running = new Map();
const finished = [];
let count = 0;

const newPath = name => path.join(fs.mkdtempSync(path.join(line.directory, 'file-')), path.basename(name));
const pathOf = id => paths.get(id);

function offer(file, name = path.basename(file)) {
  paths.set(String(++count), file);
  return { id: String(count), name };
}

// Offers the file that `write(path)` makes.
async function make(name, write) {
  const file = newPath(name);
  try {
    await write(file);
  } catch (error) {
    fs.rmSync(path.dirname(file), { recursive: true });
    throw error;
  }
  return offer(file);
}

async function download(download) {
  const name = download.suggestedFilename();
  running.set(download, Date.now());
  finished.push(await download.path().then(file => offer(file, name), () => ({ name })));
  running.delete(download);
}

async function nextDownload(timeout) {
  for (const end = performance.now() + timeout; !finished.length; await sleep(20)) {
    if (performance.now() > end) throw new Error(`Timeout ${timeout}ms exceeded`);
  }
}

async function read({ id, offset }) {
  const file = await fs.promises.open(pathOf(id));
  const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(PIECE), 0, PIECE, offset).finally(() => file.close());
  return buffer.subarray(0, bytesRead);
}

async function remove({ id }) {
  const directory = path.dirname(pathOf(id));
  const own = path.basename(directory).startsWith('file-');
  await fs.promises.rm(own ? directory : pathOf(id), { recursive: true, force: true });
  paths.delete(id);
}

module.exports = {
  newPath,
  pathOf,
  offer,
  make,
  download,
  nextDownload,
  downloading: since => [...running.values()].some(began => began >= since),
  takeDownloads: () => ({ finished: finished.splice(0), running: running.size }),
  methods: {
    'file.create': ({ name }) => offer(newPath(name)).id,
    'file.append': ({ id }, bytes) => fs.promises.appendFile(pathOf(id), bytes),
    'file.read': read,
    'file.remove': remove,
  },
};
