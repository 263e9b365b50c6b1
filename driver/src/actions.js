// The fixed functions behind secure_act and secure_read. Arguments are data, never script.
'use strict';
const { callOnElements, withTouch } = require('./playwright');
const { sourceOf } = require('./page-scripts');
const { selectorOf, untilDialog } = require('./tools');
const engine = require('./engine');
const files = require('./files');

const BODY = ':root > body';
// These run in a world of their own, since the page's script could read the agent's words from the arguments.
const STYLES = '({ elements: [node] }, names) => Object.fromEntries(names.map(name => [name, getComputedStyle(node).getPropertyValue(name)]))';
const TEXTS = '({ elements }) => elements.map(element => element.innerText ?? element.textContent)';

const actions = {
  back: ({ tab }) => engine.travel(tab, 'goBack', -1),
  forward: ({ tab }) => engine.travel(tab, 'goForward', 1),
  reload: ({ tab }) => tab.page.reload(tab.navigationTimeoutOptions),
  focus: ({ element, limit }) => element.focus(limit),
  check: ({ element, limit }) => element.check(limit),
  uncheck: ({ element, limit }) => element.uncheck(limit),
  tap: ({ element, tab, limit }, { x, y }) =>
    withTouch(tab.page.context(), () => (element ? element.tap({ ...limit, position: x === undefined ? undefined : { x, y } }) : tab.page.touchscreen.tap(x, y))),
  scroll_into_view: ({ element, limit }) => element.scrollIntoViewIfNeeded(limit),
  async type({ element, tab, limit }, { text }) {
    await element.press('ControlOrMeta+End', limit);
    await tab.page.keyboard.type(text);
  },
  press: ({ element, limit }, { text }) => element.press(text, limit),
  scroll: ({ element, tab }, { x = 0, y = 0 }) =>
    element
      ? element.evaluate((box, by) => box.scrollBy(by), { left: x, top: y, behavior: 'instant' })
      : tab.page.evaluate(by => scrollBy(by), { left: x, top: y, behavior: 'instant' }),
  set_files: ({ element, limit }, { paths }) => element.setInputFiles(paths.map(files.pathOf), limit),
  wait_element: ({ tab, limit }, { target, state }) =>
    tab.page.locator(selectorOf(target)).first().waitFor({ state, ...limit }),
  wait_url: ({ tab, limit }, { text }) => tab.page.waitForURL(text, { waitUntil: 'commit', ...limit }),
  wait_load: ({ tab, limit }, { state }) => tab.page.waitForLoadState(state, limit),
  wait_download: ({ limit }) => files.nextDownload(limit.timeout),
  offline: ({ tab }) => tab.page.context().setOffline(true),
  online: ({ tab }) => tab.page.context().setOffline(false),
};

async function textOf({ element, tab, limit }, { target = BODY }) {
  const plain = await element.innerText(limit);
  return (await callOnElements(tab.page, selectorOf(target), sourceOf('text'))).result ?? plain;
}

const readers = {
  text: textOf,
  box: ({ element, limit }) => element.boundingBox(limit),
  async styles({ tab, element, limit }, { target = BODY, names }) {
    await element.waitFor({ state: 'attached', ...limit });
    return (await callOnElements(tab.page, selectorOf(target), STYLES, names)).result;
  },
  html: ({ element, tab, limit }, { target }) => (target ? element.innerHTML(limit) : tab.page.content()),
  value: ({ element, limit }) => element.inputValue(limit),
  attribute: ({ element, limit }, { name }) => element.getAttribute(name, limit),
  shown: (found, args) => found.element.inputValue(found.limit).catch(() => textOf(found, args)),
  async state({ tab, limit }, { target }) {
    const element = tab.page.locator(selectorOf(target));
    if (!(await element.count())) return { exists: false, visible: false };
    const checked = await element.isChecked(limit).catch(() => undefined);
    return { exists: true, visible: await element.isVisible(), enabled: await element.isEnabled(limit), checked };
  },
  count: ({ tab }, { target }) => tab.page.locator(selectorOf(target)).count(),
  async map({ tab, element, limit }, { target, fields }) {
    await (target && element.waitFor({ state: 'attached', ...limit }));
    const within = target ? `${selectorOf(target)} >> ` : '';
    const texts = async selector => (await callOnElements(tab.page, within + selectorOf(selector), TEXTS)).result ?? [];
    const entries = Object.entries(fields).map(async ([name, selector]) => [name, await texts(selector)]);
    return Object.fromEntries(await Promise.all(entries));
  },
};

// These are about whether the target exists, so its absence is no error.
const MAY_BE_ABSENT = ['wait_element', 'state', 'count'];

const run = (table, name, args, fallback) =>
  untilDialog(async tab => {
    if (tab.modalStates().length) throw new Error('does not handle the modal state');
    const target = MAY_BE_ABSENT.includes(name) ? undefined : (args.target ?? fallback);
    const element = target && (await tab.targetLocator({ target })).locator;
    const limit = args.timeout ? { timeout: args.timeout * 1000 } : tab.actionTimeoutOptions;
    return table[name]({ tab, element, limit }, args);
  }, { origins: args.origins, types: name === 'type' || name === 'press' });

module.exports = {
  methods: {
    act: async args => void (await run(actions, args.action, args)),
    read: args => run(readers, args.what, args, BODY),
  },
};
