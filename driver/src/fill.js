// Types a secret for the gate, which has checked the field's frames and brings the script that checks and types.
'use strict';
const { callOnElements } = require('./playwright');
const { runAction, selectorOf } = require('./targets');

const places = ({ target }) =>
  runAction({ target }, async ({ element: field, limit }) => {
    const element = await field.elementHandle(limit);
    const urls = [];
    for (let frame = await element.ownerFrame().finally(() => element.dispose()); frame; frame = frame.parentFrame()) urls.push(frame.url());
    return urls;
  });

// In the isolated world, where the page cannot have changed what the script relies on.
const type = ({ target, script, what }) =>
  runAction({ underModal: true }, async ({ page }) => {
    const found = await callOnElements(page, selectorOf(target), `({ elements }, what) => elements.length > 1 ? 'lost' : (${script})(elements[0], what)`, what);
    return found.result ?? 'lost';
  });

module.exports = { methods: { 'fill.places': places, 'fill.type': type } };
