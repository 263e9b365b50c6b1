// What the gate must hear of, kept within bounds so that no flood displaces what a site did.
'use strict';
const line = require('./line');

const MAX_EVENTS = 1000;
const MAX_URL_CHARS = 2000;
const MAX_OTHERS_AUTHORIZED = 100;
const HOLD_SECRETS = ['authorization', 'cookie'];

const siteOrigins = new Set();
const authorized = new Set();
// Each room holds the distinct events of one kind, and for secrets those of one site's origin.
const rooms = new Map();
let othersAuthorized = 0;

function report(event) {
  // The gate decides by the origin alone.
  if (event.url.length > MAX_URL_CHARS) event.url = `${URL.parse(event.url)?.origin}/`;
  const origin = HOLD_SECRETS.includes(event.kind) && URL.parse(event.url)?.origin;
  const ofSite = siteOrigins.has(origin);
  const name = ofSite ? `${event.kind} ${origin}` : event.kind;
  const room = rooms.get(name) ?? rooms.set(name, new Map()).get(name);
  room.set(`${origin || event.url} ${event.value}`, event);
  if (room.size > MAX_EVENTS) room.delete(room.keys().next().value);
}

function reportAuthorization(origin, value) {
  report({ kind: 'authorization', url: origin + '/', value });
  if (authorized.has(origin)) return;
  if (siteOrigins.has(origin) || othersAuthorized++ < MAX_OTHERS_AUTHORIZED) line.say({ authorized: [...authorized.add(origin)] });
}

function take() {
  const events = [...rooms.values()].flatMap(room => [...room.values()]);
  rooms.clear();
  return events;
}

module.exports = {
  reserveFor: origins => origins.forEach(origin => siteOrigins.add(origin)),
  siteOrigins: () => [...siteOrigins],
  report,
  reportAuthorization,
  take,
  // Those that only tell the agent what its tab did.
  forgetOfTabs: () => rooms.forEach(room => room.forEach((event, key) => event.ofTab && room.delete(key))),
  authorized: () => [...authorized],
};
