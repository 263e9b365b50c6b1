// Remembers the Authorization and anti-forgery headers that pages have sent, by who sent them to whom.
'use strict';
const { contextIdOf } = require('./playwright');
const devtools = require('./devtools');
const events = require('./events');
const live = require('./live');
const remember = require('./remember');
const senders = require('./senders');

const CREDENTIAL = /^authorization$|csrf|xsrf|forgery|nonce|(request|verification)-?token/i;
const MAX_CHARS = 16 << 10;

const unanswered = new Map(); // Chromium's id of a request: { from, to, headers }
const sent = new Map(); // "from to": { from, to, headers, withCookies }

const lowerCase = headers => Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]);
const fit = headers => headers.flat().join('').length <= MAX_CHARS;

function asked(session, { requestId, request, redirectResponse }) {
  const headers = lowerCase(request.headers).filter(([name]) => CREDENTIAL.test(name));
  // The page did not choose where a redirect leads, and an isolated context may have another account.
  if (redirectResponse || !headers.length || session?.context !== contextIdOf(live.context)) return;
  if (!fit(headers)) return;
  remember(unanswered, requestId, { from: senders.announcedOrigin(requestId), to: senders.originOf(request.url), headers });
}

// Only an answer from the network shows that the origin has got the header, and that no rule or CORS has stopped it.
function answered({ requestId, response }) {
  const { from, to, headers } = unanswered.get(requestId) ?? {};
  unanswered.delete(requestId);
  if (!from || response.fromServiceWorker || senders.originOf(response.url) !== to) return;
  const key = `${from} ${to}`;
  const withCookies = from === to || lowerCase(response.headers).some(([name]) => name === 'access-control-allow-credentials');
  const newest = Object.fromEntries(headers);
  const all = { ...sent.get(key)?.headers, ...newest };
  remember(sent, key, { from, to, withCookies, headers: fit(Object.entries(all)) ? all : newest });
}

senders.onEvent((session, method, params) => method === 'Network.requestWillBeSent' && asked(session, params));
devtools.listen((session, method, params) => {
  if (method === 'Network.responseReceived') answered(params);
  if (method === 'Network.loadingFailed') unanswered.delete(params.requestId);
});

// Who would send a request to that origin, and with which headers: its own page, the one that is shown, or the only site that has.
function senderTo(to, shown) {
  const ofSites = events.siteOrigins().map(from => sent.get(`${from} ${to}`)).filter(Boolean);
  const known = sent.get(`${to} ${to}`) ?? sent.get(`${shown} ${to}`) ?? (ofSites.length === 1 ? ofSites[0] : undefined);
  return known ?? { from: to, to, withCookies: true, headers: {} };
}

const forget = ({ origins }) => sent.forEach(({ from }, key) => origins.includes(from) && sent.delete(key));

module.exports = { senderTo, methods: { 'headers.forget': forget } };
