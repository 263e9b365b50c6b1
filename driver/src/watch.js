// Pictures of the current tab for a person, and that person's input. Idle until asked.
'use strict';
const { setTimeout: sleep } = require('node:timers/promises');
const files = require('./files');
const live = require('./live');

let cast;

async function stop() {
  await cast?.session.detach().catch(() => {});
  cast = undefined;
}

async function castOf(page) {
  if (cast?.page === page) return cast;
  await stop();
  const started = { page, session: await page.context().newCDPSession(page) };
  started.session.on('Page.screencastFrame', frame => {
    started.frame = frame;
    started.wake?.();
    started.session.send('Page.screencastFrameAck', { sessionId: frame.sessionId });
  });
  await started.session.send('Page.startScreencast', { format: 'jpeg', quality: 70 });
  return (cast = started);
}

// The next new picture, if one comes within a moment.
async function frame() {
  const current = await castOf((await live.server.ensureTab()).page);
  if (!current.frame) await Promise.race([new Promise(wake => (current.wake = wake)), sleep(500)]);
  const { frame, page } = current;
  current.frame = undefined;
  return { url: page.url(), frame };
}

async function clearLogs() {
  files.takeDownloads();
  for (const tab of live.server.tabs()) await Promise.all([tab.clearRequests(), tab.clearConsoleMessages()]);
}

const titleOf = page => Promise.race([page.title(), sleep(200, '')]).catch(() => '');

module.exports = {
  methods: {
    'watch.frame': frame,
    'watch.stop': stop,
    'watch.clear': clearLogs,
    'watch.input': ({ method, params }) => void cast?.session.send(method, params),
    'watch.select': async ({ index }) => void (await live.server.selectTab(index)),
    'watch.tabs': () =>
      Promise.all(
        live.server.tabs().map(async tab => ({
          url: tab.page.url(),
          title: await titleOf(tab.page),
          current: tab.isCurrentTab(),
        })),
      ),
  },
};
