// What goes before and after a screenshot: the covers on its secrets, and a smaller copy.
'use strict';
const fs = require('node:fs');
const { setTimeout: sleep } = require('node:timers/promises');
const { evaluateIsolated } = require('./playwright');
const { answers, inFrame, isolated, sourceOf } = require('./page-scripts');
const { newRevealer } = require('./closed-roots');
const files = require('./files');
const live = require('./live');

// As long as Chromium hides text whose font is on its way. Playwright would wait for one that never comes.
const FONT_MILLIS = 3000;
process.env.PW_TEST_SCREENSHOT_NO_FONTS_READY = '1';
let covered = [];

async function list() {
  const { page } = await live.ensureTab();
  const fonts = () => evaluateIsolated(page.mainFrame(), 'document.fonts.ready.then(() => {})').catch(() => {});
  if (!covered.length) await Promise.race([fonts(), sleep(FONT_MILLIS, null, { ref: false })]);
  covered = page.frames();
  // Another browser has no login to cover.
  const reveal = page.context().browser().browserType().name() === 'chromium' ? newRevealer() : async () => {};
  return Promise.all(covered.map(async frame => {
    const revealed = !frame.url() || ((await answers(frame)) && (await reveal(frame).then(() => true, () => false)));
    if (!revealed) return frame.isDetached() ? [] : null;
    const texts = await inFrame(frame, 'cover', { list: true });
    return texts === undefined ? [] : texts;
  }));
}

// The longer side of a PNG or a JPEG, from its header.
function sideOf(data, type) {
  if (type === 'png') return Math.max(data.readUInt32BE(16), data.readUInt32BE(20));
  let segment = 2;
  while (![0xffc0, 0xffc2].includes(data.readUInt16BE(segment))) segment += 2 + data.readUInt16BE(segment + 2);
  return Math.max(data.readUInt16BE(segment + 5), data.readUInt16BE(segment + 7));
}

// Gives nothing for a picture that fits. The browser scales it in a blank page of a new context, which no site can reach.
async function shrink({ id, type, pixels }) {
  const data = fs.readFileSync(files.pathOf(id));
  if (type !== 'webp' && sideOf(data, type) <= pixels) return undefined;
  const page = await live.context.browser().newPage();
  return page.evaluate(`(\n${sourceOf('shrink')})(${JSON.stringify({ data: data.toString('base64'), type, pixels })})`).finally(() => page.close());
}

module.exports = {
  methods: {
    'cover.list': list,
    'cover.apply': ({ frames }) => Promise.all(frames.map((replace, i) => replace.length && isolated(covered[i], 'cover', { replace }))),
    'cover.remove': () => Promise.all(covered.splice(0).map(frame => inFrame(frame, 'cover', {}))),
    'picture.shrink': shrink,
  },
};
