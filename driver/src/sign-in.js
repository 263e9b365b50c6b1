// What the sign-in's Node loads before Playwright. Its browser is its own, and a flag names the relay.
'use strict';
const { limitWaitForRawHeaders, onLaunch } = require('./playwright');
const hub = require('./hub');
const localNetwork = require('./local-network');

const FLAG = '--secure-browser-relay=';

hub.serveOne();
onLaunch((devtools, flags) => localNetwork.connect(Number(flags.find(flag => flag.startsWith(FLAG)).slice(FLAG.length))));
limitWaitForRawHeaders(5000);
