// The driver of a signed-out browser, which runs as the caller. bin/browser-server never loads this file.
'use strict';
const engine = require('./engine');

const engines = { chromium: require('./extension'), firefox: require('./firefox'), webkit: require('./webkit') };

engine.launch = options => Object.assign(engine, engines[options.browser]).launch(options);
engine.sharesClipboard = false;
require('./hub').serveOne();
require('./server');
