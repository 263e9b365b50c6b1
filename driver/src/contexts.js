// The session's browser contexts: the one with its logins, and the isolated ones. All leave through its relay.
'use strict';
const { behindProxy } = require('./playwright');
const devtools = require('./devtools');

const made = [];
let closed = false;

// `make(options)` gives a context that has no page yet.
function create(make, options, relay) {
  if (closed) throw new Error('the session has been closed');
  const making = make({ ...options, ...(relay && behindProxy(relay.proxy)) }).then(context => (devtools.claim(context), context));
  made.push(making);
  return making;
}

const all = async () => (await Promise.allSettled(made)).flatMap(({ value }) => value ?? []);

async function closeAll() {
  closed = true;
  await Promise.all((await all()).map(context => context.close()));
  devtools.leave();
}

module.exports = { create, all, closeAll };
