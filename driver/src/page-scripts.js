// The scripts in page/, which run inside a frame.
'use strict';
const fs = require('node:fs');
const path = require('node:path');
const { evaluateIsolated } = require('./playwright');

const pageScript = name => path.join(__dirname, 'page', name + '.js');
const sources = {};

// Runs page/NAME.js in a world of its own, which the page's script cannot alter.
async function isolated(frame, name, argument) {
  sources[name] ??= fs.readFileSync(pageScript(name), 'utf8');
  return JSON.parse(await evaluateIsolated(frame, `JSON.stringify((${sources[name]})(${JSON.stringify(argument)}))`));
}

module.exports = { pageScript, isolated };
