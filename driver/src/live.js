// The running browser: the context with the logins, the tabs of every context, and what the next report counts.
'use strict';

const live = { context: null, timeouts: null, tabs: [], current: undefined, replacing: undefined, closedTabs: 0, crashedTabs: 0, stopped: false };

// The current tab, once a crashed one has been replaced. If there is none, a blank one is opened.
live.ensureTab = async () => {
  await live.replacing;
  if (!live.current) await live.context.newPage();
  return live.current;
};

module.exports = live;
