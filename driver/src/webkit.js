// Playwright's own build of WebKit.
'use strict';
const { webkit } = require('./playwright');
const { launchOptions } = require('./engine');

const launch = options => webkit.launch({ ...launchOptions(options), proxy: options.proxy });

module.exports = { ...require('./no-devtools'), launch };

// Run by itself, it prints where that build belongs.
if (require.main === module) console.log(webkit.executablePath());
