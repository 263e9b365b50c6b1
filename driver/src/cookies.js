// The cookies of the logins, in Playwright's format.
'use strict';
const live = require('./live');

const read = () => live.context.cookies();
// One that has expired is deleted.
const write = cookies => live.context.addCookies(cookies);

module.exports = { read, write };
