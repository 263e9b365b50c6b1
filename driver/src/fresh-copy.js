// Loads a module and all that it requires anew, so that a session's variables are its own.
// Node's own loader would compile each copy again, and keep it for ever.
'use strict';
const fs = require('node:fs');
const path = require('node:path');
const vm = require('node:vm');

// All that sessions have in common.
const SHARED = {
  './engine': require('./engine'),
  './frames': require('./frames'),
  './hub': require('./hub'),
  './launch': require('./launch'),
  './page-scripts': require('./page-scripts'),
  './playwright': require('./playwright'),
};
const compiled = {};

function compile(name) {
  const filename = path.join(__dirname, name + '.js');
  return vm.compileFunction(fs.readFileSync(filename, 'utf8'), ['module', 'require'], { filename });
}

module.exports = first => {
  const copies = {};
  function load(name) {
    if (name.startsWith('node:')) return process.getBuiltinModule(name);
    if (SHARED[name]) return SHARED[name];
    if (!copies[name]) (compiled[name] ??= compile(name))((copies[name] = { exports: {} }), load);
    return copies[name].exports;
  }
  return load(first);
};
