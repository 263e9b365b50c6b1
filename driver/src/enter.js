// Puts a login into the running browser, or takes one out, and leaves its tabs as they are.
'use strict';
const { inUnseenPages, restoreOrigins } = require('./playwright');
const { inFrame, sourceOf } = require('./page-scripts');
const cookies = require('./cookies');
const events = require('./events');
const live = require('./live');
const { framesOn } = require('./state');
const { lastCall } = require('./whereabouts');

let initScripts = [];

// An entry without a value is removed.
async function writeStorage(origins) {
  for (const { origin, sessionStorage = [] } of origins.filter(at => at.sessionStorage)) {
    await Promise.all(framesOn([origin]).map(frame => inFrame(frame, 'store', { origin, area: 'sessionStorage', entries: sessionStorage })));
  }
  const lasting = new Map(origins.filter(at => at.localStorage.length || at.indexedDB).map(at => [at.origin, at]));
  const script = origin => `(${sourceOf('store')})(${JSON.stringify({ origin, area: 'localStorage', entries: lasting.get(origin).localStorage })})`;
  const written = await inUnseenPages(live.context, [...lasting.keys()], script);
  await replaceDatabases(
    [...lasting.values()]
      .map(({ origin, indexedDB }, i) => ({ origin, localStorage: written[i], indexedDB: indexedDB?.filter(base => base.stores) }))
      .filter(at => at.indexedDB));
}

// Playwright would wait for ever on a database that a tab has open, so Chromium closes it first.
async function replaceDatabases(origins) {
  if (!origins.length) return;
  const session = await live.context.newCDPSession((await live.ensureTab()).page);
  for (const { origin } of origins) await session.send('Storage.clearDataForOrigin', { origin, storageTypes: 'indexeddb' });
  await session.detach();
  await restoreOrigins(live.context, origins);
}

async function setInitScripts(scripts) {
  await Promise.all(initScripts.map(script => script.dispose()));
  initScripts = await Promise.all(scripts.map(script => live.context.addInitScript(script)));
}

async function enter({ state, initScripts, httpLogins, siteOrigins }) {
  events.reserveFor(siteOrigins);
  await cookies.write(state.cookies);
  await setInitScripts(initScripts);
  if (httpLogins) await live.context.setHTTPCredentials(httpLogins.length ? httpLogins : null);
  await writeStorage(state.origins);
  return lastCall();
}

module.exports = { setInitScripts, methods: { enter } };
