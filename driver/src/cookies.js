// The cookies of the logins, in Playwright's format, which knows no port.
//
// A Chromium can bind each cookie to the port and scheme that set it. A login's cookie then has one
// copy for each of the sites' origins that it reaches, and other ports have cookies of their own.
'use strict';
const { contextIdOf } = require('./playwright');
const devtools = require('./devtools');
const events = require('./events');
const live = require('./live');

const PROBE = { name: 'secure-browser-probe', path: '/secure-browser-probe', value: '1', httpOnly: true };
const LONG_AGO = 1;
// On loopback, Chromium sends their cookies to every port.
const USUAL_PORTS = [80, 443];
const nothing = () => {};
// By host, since a policy of the machine can exempt one from binding.
const probed = new Map();
// Set if Chromium was asked to bind cookies.
let jar;
// The content of each copy, and the sites' places, when the copies last agreed.
let agreed = { contents: new Map(), places: [] };
let lastTurn = Promise.resolve();

const inTurn = work => (lastTurn = lastTurn.catch(nothing).then(work));
const reaches = ({ domain }, host) => (domain.startsWith('.') ? `.${host}`.endsWith(domain) : host === domain);
const nameOf = ({ domain, name, path, partitionKey }) => JSON.stringify([domain, name, path, partitionKey]);
// A cookie with a Domain attribute is bound to its scheme only.
const idOf = copy => `${nameOf(copy)} ${copy.sourceScheme} ${copy.domain.startsWith('.') || copy.sourcePort}`;
const contentOf = copy => JSON.stringify([copy.value, Math.round(copy.expires), copy.httpOnly, copy.sameSite]);

function placeOf(origin) {
  const { hostname, port, protocol } = new URL(origin);
  const https = protocol === 'https:';
  return { origin, host: hostname, https, port: Number(port || (https ? 443 : 80)) };
}

const sitePlaces = () => events.siteOrigins().map(placeOf);
const placesOf = (cookie, places) => places.filter(({ host }) => reaches(cookie, host));
const copyAt = (cookie, { https, port }) => ({ ...cookie, sourcePort: port, sourceScheme: https || cookie.secure ? 'Secure' : 'NonSecure' });

// The relay lets a cookie of a host that no site names go only to that host's ordinary https.
function copiesOf(cookie, places) {
  const own = placesOf(cookie, places);
  return (own.length ? own : [{ https: true, port: 443 }]).map(place => copyAt(cookie, place));
}

// Port 443 is never another server's, and there a domain's other hosts may renew its cookies.
function isOfAnotherPort(cookie, places) {
  const own = placesOf(cookie, places);
  return own.length > 0 && cookie.sourcePort !== 443 && own.every(({ port }) => port !== cookie.sourcePort);
}

// --- Evidence

// Cookies that differ only in port or scheme replace each other, unless they are bound to both.
async function probe(domain) {
  const copies = [{ port: 1 }, { port: 2 }, { port: 2, https: true }].map(place => copyAt({ ...PROBE, domain }, place));
  await jar.set(copies);
  const kept = (await jar.get()).filter(cookie => nameOf(cookie) === nameOf(copies[0]));
  await jar.set(copies.map(copy => ({ ...copy, expires: LONG_AGO })));
  return kept.length === copies.length;
}

async function boundPlaces() {
  const places = sitePlaces();
  for (const { host } of places) if (!probed.has(host)) probed.set(host, await probe(host));
  return places.filter(({ host }) => probed.get(host));
}

// Whether the browser keeps every cookie of the sites from an origin on one of their hosts.
async function areKeptFrom(origin) {
  if (!jar) return false;
  const { host, port } = placeOf(origin);
  return inTurn(async () => {
    const places = await boundPlaces();
    const ofHost = places.filter(place => place.host === host);
    const forDomain = cookie => cookie.domain.startsWith('.') && reaches(cookie, host) && !isOfAnotherPort(cookie, places);
    // A site that has been removed stays in the list, and its port may still have copies.
    const ports = [port, ...USUAL_PORTS];
    const unbound = cookie => forDomain(cookie) || (cookie.sourcePort === 443 && reaches(cookie, host));
    return ofHost.length > 0 && ofHost.every(place => !ports.includes(place.port)) && !(await jar.get()).some(unbound);
  });
}

// --- Copies

// Passes on what has happened to one copy of a cookie to the others, and returns one of each.
async function reconcile() {
  const places = await boundPlaces();
  const present = (await jar.get()).filter(cookie => !isOfAnotherPort(cookie, places));
  const ids = new Set(present.map(idOf));
  // What a port set before it became a site's never replaces a login's cookie.
  const established = present.filter(copy => !isOfAnotherPort(copy, agreed.places));
  const changed = established.filter(copy => agreed.contents.get(idOf(copy)) !== contentOf(copy));
  const newest = new Map([...present, ...established, ...changed].map(copy => [nameOf(copy), copy]));
  const now = new Map(present.map(copy => [idOf(copy), contentOf(copy)]));
  const writes = [];
  for (const [name, cookie] of newest) {
    const copies = placesOf(cookie, places).map(place => copyAt(cookie, place));
    if (!changed.includes(cookie) && copies.map(idOf).some(id => agreed.contents.has(id) && !ids.has(id))) {
      writes.push(...copies.map(copy => ({ ...copy, expires: LONG_AGO })));
      copies.forEach(copy => now.delete(idOf(copy)));
      newest.delete(name);
    } else {
      writes.push(...copies.filter(copy => now.get(idOf(copy)) !== contentOf(copy)));
      copies.forEach(copy => now.set(idOf(copy), contentOf(copy)));
    }
  }
  if (writes.length) await jar.set(writes);
  agreed = { contents: now, places };
  return [...newest.values()];
}

// The sites' origins on one host share their cookies, so their traffic waits until the copies agree.
async function holdSharedHosts() {
  const places = sitePlaces();
  const shared = places.filter(place => places.some(other => other !== place && other.host === place.host));
  const patterns = shared.flatMap(({ origin }) => ['Request', 'Response'].map(requestStage => ({ urlPattern: `${origin}/*`, requestStage })));
  const onPause = ({ requestId }, command) => inTurn(reconcile).finally(() => command('Fetch.continueRequest', { requestId })).catch(nothing);
  if (patterns.length) await devtools.hold('cookies', patterns, onPause);
}

// --- Playwright's format, whose own methods drop a cookie's port

function toChromium({ partitionKey, _crHasCrossSiteAncestor: hasCrossSiteAncestor = true, ...cookie }) {
  return { ...cookie, partitionKey: partitionKey && { topLevelSite: partitionKey, hasCrossSiteAncestor } };
}

function fromChromium({ name, value, domain, path, expires, httpOnly, secure, sameSite = 'Lax', partitionKey }) {
  const partition = partitionKey && { partitionKey: partitionKey.topLevelSite, _crHasCrossSiteAncestor: partitionKey.hasCrossSiteAncestor };
  return { name, value, domain, path, expires, httpOnly, secure, sameSite, ...partition };
}

// For a browser that was asked to bind cookies.
async function bind() {
  const browserContextId = contextIdOf(live.context);
  jar = {
    get: async () => (await devtools.send('', 'Storage.getCookies', { browserContextId })).cookies,
    set: cookies => devtools.send('', 'Storage.setCookies', { browserContextId, cookies }),
  };
  await inTurn(boundPlaces);
}

const read = async () => (jar ? (await inTurn(reconcile)).map(fromChromium) : live.context.cookies());

// One that has expired is deleted.
async function write(cookies) {
  if (!jar) return live.context.addCookies(cookies);
  await holdSharedHosts();
  await inTurn(async () => {
    await jar.set(cookies.flatMap(cookie => copiesOf(toChromium(cookie), sitePlaces())));
    await reconcile();
  });
}

module.exports = { bind, areKeptFrom, read, write };
