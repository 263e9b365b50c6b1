// The session's part of Chromium's DevTools protocol.
'use strict';
const line = require('./line');

module.exports = require('./hub').join(() => line.fail());
