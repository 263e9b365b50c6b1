// Types a secret for the gate, which has checked the field's frames and brings the script that checks and types.
'use strict';
const { callOnElements } = require('./playwright');
const { selectorOf, untilDialog } = require('./tools');

const field = (tab, target) => tab.targetLocator({ target }).then(({ locator }) => locator);

const places = ({ target }) =>
  untilDialog(async tab => {
    if (tab.modalStates().length) throw new Error('does not handle the modal state');
    const element = await (await field(tab, target)).elementHandle(tab.actionTimeoutOptions);
    const urls = [];
    for (let frame = await element.ownerFrame().finally(() => element.dispose()); frame; frame = frame.parentFrame()) urls.push(frame.url());
    return urls;
  });

// In the isolated world, where the page cannot have changed what the script relies on.
const type = ({ target, script, what }) =>
  untilDialog(async tab => {
    const found = await callOnElements(tab.page, selectorOf(target), `({ elements }, what) => elements.length > 1 ? 'lost' : (${script})(elements[0], what)`, what);
    return found.result ?? 'lost';
  });

module.exports = { methods: { 'fill.places': places, 'fill.type': type } };
