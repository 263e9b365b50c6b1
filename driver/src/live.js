// The running browser: its context, and the official server's object that holds its tabs.
'use strict';

module.exports = { context: null, server: null, closedTabs: 0, crashedTabs: 0, stopped: false };
