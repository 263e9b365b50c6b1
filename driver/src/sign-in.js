// What the sign-in's Node loads before Playwright.
'use strict';
require('./local-network').connectOnLaunch();
require('./playwright').limitWaitForRawHeaders(5000);
