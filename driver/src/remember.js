// Sets an entry of a map that a page could otherwise grow without end. The oldest one makes room.
'use strict';

const MAX_ENTRIES = 10_000;

module.exports = (map, key, value) => {
  map.set(key, value);
  if (map.size > MAX_ENTRIES) map.delete(map.keys().next().value);
};
