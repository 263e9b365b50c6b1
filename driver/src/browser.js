// Gives the session its context in two steps, so that the slow one can be done before anyone needs it.
'use strict';
const { restoreOrigins } = require('./playwright');
const { setInitScripts } = require('./enter');
const contexts = require('./contexts');
const cookies = require('./cookies');
const engine = require('./engine');
const events = require('./events');
const launch = require('./launch');
const live = require('./live');
const localNetwork = require('./local-network');
const network = require('./network');
const state = require('./state');
const tabs = require('./tabs');
const traffic = require('./traffic');

let connected;
let opened;

async function connect(options) {
  const browser = await launch({ ...options.launch, context: options.context });
  if (options.relay) await localNetwork.connect(options.relay.port);
  return browser;
}

// A context with a blank tab and no login.
async function open(options) {
  events.reserveFor(options.siteOrigins);
  live.timeouts = options.timeouts;
  const browser = await (connected = connect(options));
  if (options.holds) await traffic.start(options.holds);
  const userAgent = options.defaultUserAgent?.replace('MAJOR', parseInt(browser.version()));
  live.context = await contexts.create(wanted => engine.newContext(browser, wanted), { userAgent, ...options.context }, options.relay);
  network.followCookies(live.context);
  state.follow(live.context);
  await tabs.start(options);
  await Promise.all([live.ensureTab(), options.bindsCookies && cookies.bind()]);
}

async function start({ state: { cookies: jar, origins }, httpLogins, initScripts }) {
  await opened;
  if (origins.length) await restoreOrigins(live.context, origins);
  if (httpLogins.length) await live.context.setHTTPCredentials(httpLogins);
  await cookies.write(jar);
  await setInitScripts(initScripts);
}

// The relay gives up its ports after this, and anyone can then listen on them.
const close = () => Promise.all([contexts.closeAll(), connected?.catch(() => {})]);

// If `open` fails, `start` says so.
module.exports = { close, methods: { open: options => void (opened = open(options)), start, ping: () => {} } };
