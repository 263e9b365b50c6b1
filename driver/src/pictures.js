// What goes before and after a screenshot: the covers on its secrets, and a smaller copy.
'use strict';
const fs = require('node:fs');
const { setTimeout: sleep } = require('node:timers/promises');
const { codecs, evaluateIsolated } = require('./playwright');
const { inFrame, isolated } = require('./page-scripts');
const files = require('./files');
const live = require('./live');

// As long as Chromium hides text whose font is on its way. Playwright would wait for one that never comes.
const FONT_MILLIS = 3000;
process.env.PW_TEST_SCREENSHOT_NO_FONTS_READY = '1';
let covered = [];

async function list() {
  const { page } = await live.server.ensureTab();
  const fonts = () => evaluateIsolated(page.mainFrame(), 'document.fonts.ready.then(() => {})').catch(() => {});
  if (!covered.length) await Promise.race([fonts(), sleep(FONT_MILLIS, null, { ref: false })]);
  covered = page.frames();
  return Promise.all(covered.map(async frame => {
    const texts = await inFrame(frame, 'cover', { list: true });
    return texts === undefined ? [] : texts;
  }));
}

// Gives nothing for a picture that fits.
function shrink({ id, type, pixels }) {
  const data = fs.readFileSync(files.pathOf(id));
  if (type === 'png' && Math.max(data.readUInt32BE(16), data.readUInt32BE(20)) <= pixels) return undefined;
  const image = codecs[type].decode(data);
  const ratio = pixels / Math.max(image.width, image.height);
  if (ratio >= 1) return undefined;
  const small = codecs.scale(image, { width: image.width * ratio, height: image.height * ratio });
  return Buffer.from(codecs[type].encode({ ...small, data: Buffer.from(small.data) })).toString('base64');
}

module.exports = {
  methods: {
    'cover.list': list,
    'cover.apply': ({ frames }) => Promise.all(frames.map((replace, i) => replace.length && isolated(covered[i], 'cover', { replace }))),
    'cover.remove': () => Promise.all(covered.splice(0).map(frame => inFrame(frame, 'cover', {}))),
    'picture.shrink': shrink,
  },
};
