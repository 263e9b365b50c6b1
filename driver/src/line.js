// The session's line to the gate, which server.js fills in. The sign-in has none.
'use strict';

module.exports = {
  // Sends a message, and optionally raw bytes after it.
  say: () => {},
  // Has the gate close the session.
  fail: () => {},
  // For the session's files, and removed with it.
  directory: undefined,
};
