// The tools that have the names and arguments of Playwright's MCP server, done with its public API. That server's own
// code is left out: it saves files unasked, and waits by the clock. A tool gives a text, files or nothing.
'use strict';
const { setTimeout: sleep } = require('node:timers/promises');
const { idOf, parseArguments, toolSchemas } = require('./playwright');
const { reportControl, runAction } = require('./targets');
const { waitForText } = require('./wait-for-text');
const choices = require('./choices');
const extra = require('./extra-tools');
const files = require('./files');
const kept = require('./kept');
const modals = require('./modals');
const outcomes = require('./outcomes');
const pointer = require('./pointer');
const scripted = require('./scripted');
const tabs = require('./tabs');
const typing = require('./typing');
const uploads = require('./uploads');

const MAX_WAIT_SECONDS = 30;
const PICTURE_TYPES = { jpg: 'jpeg', jpeg: 'jpeg', webp: 'webp' };

// Runs in the page. The source is a function or an expression.
const runScript = (element, source) => (value => (typeof value === 'function' ? value(element) : value))(eval(`(${source})`));

function fillField(found, target, { type, value }, index) {
  if (type === 'combobox') return choices.select(found, target, [value], { index, byLabel: true });
  if (type === 'checkbox' || type === 'radio') return choices.setChecked(found, target, value === 'true', index);
  return typing.replace(found, target, { text: value, index });
}

// These are refused while a dialog or a file chooser is open. `element` is the target, if the call names one.
const ofPage = {
  ...extra.ofPage,
  browser_navigate: ({ tab }, { url }) => tabs.navigate(tab, url),
  browser_navigate_back: async ({ page, loadLimit }) => void (await page.goBack({ waitUntil: 'commit', ...loadLimit })),
  browser_click: ({ target, limit }, { doubleClick, button, modifiers }) => pointer.click(target, { button, modifiers, ...limit }, doubleClick ? 'dblclick' : 'click'),
  browser_hover: ({ target, limit }) => pointer.click(target, limit, 'hover'),
  browser_select_option: (found, { values }) => choices.select(found, found.target, values),
  async browser_type(found, { text, slowly, submit }) {
    const field = await typing.replace(found, found.target, { text, slowly });
    if (!submit) return;
    await outcomes.check(); // Enter may well empty the field.
    await field.press('Enter', found.limit);
  },
  async browser_fill_form(found, { fields }) {
    for (const [index, field] of fields.entries()) {
      if (found.tab.modals.length) return; // The call has ended, with the news of a file chooser.
      await found.find(field.target).then(target => fillField(found, target, field, index)).catch(error => {
        throw new Error(`${error.message}\nat field ${index}`);
      });
    }
  },
  browser_press_key: ({ page }, { key }) => reportControl(page, '*:focus').then(() => page.keyboard.press(key)),
  browser_drag: async (found, { startTarget, endTarget }) => pointer.drag(found, ...(await Promise.all([startTarget, endTarget].map(found.find)))),
  browser_drop({ element, limit }, { paths, data }) {
    if (!paths?.length && !data) throw new Error('there is nothing to drop; give paths, data or both');
    return element.drop({ files: paths?.length ? paths.map(files.pathOf) : undefined, data }, limit);
  },
  browser_mouse_click_xy: ({ page }, { x, y, ...options }) => page.mouse.click(x, y, options),
  browser_mouse_move_xy: ({ page }, { x, y }) => page.mouse.move(x, y),
  browser_mouse_down: ({ page }, options) => page.mouse.down(options),
  browser_mouse_up: ({ page }, options) => page.mouse.up(options),
  browser_mouse_wheel: ({ page }, { deltaX, deltaY }) => page.mouse.wheel(deltaX, deltaY),
  browser_mouse_drag_xy: (found, { startX, startY, endX, endY }) => pointer.dragBetween(found, { x: startX, y: startY }, { x: endX, y: endY }),
  browser_resize: ({ page }, size) => page.setViewportSize(size),
  browser_emulate_media({ page }, features) {
    if (!Object.keys(features).length) throw new Error('no media feature is named; give one such as colorScheme');
    return page.emulateMedia(features);
  },
  async browser_evaluate({ page, element }, { function: source }) {
    const evaluate = () => (element ? element.evaluate(runScript, source) : page.evaluate(`(${runScript})(undefined, ${JSON.stringify(source)})`));
    return JSON.stringify(await scripted.during(idOf(page.mainFrame()), evaluate), null, 2) ?? 'undefined';
  },
  browser_take_screenshot({ page, element, limit }, { filename, type = PICTURE_TYPES[filename?.toLowerCase().split('.').slice(1).pop()] ?? 'png', fullPage, scale }) {
    if (fullPage && element) throw new Error('a screenshot is of the full page or of one target; leave out fullPage or target');
    const options = { type, quality: type === 'jpeg' ? 90 : undefined, scale, fullPage, ...limit };
    return files.make(filename ?? `${element ? 'element' : 'page'}.${type}`, path => (element ?? page).screenshot({ ...options, path }));
  },
  browser_pdf_save: ({ page }, { filename = 'page.pdf' }) => files.make(filename, path => page.pdf({ path })),
  browser_console_messages: ({ tab }, { level, all }) => kept.consoleText(tab, level, all),
};

function openModal(tab, type, name) {
  const modal = tab.modals.find(each => each.type === type);
  if (!modal) throw new Error(`no ${name} is open; first do what opens one`);
  return modal;
}

// These work under a dialog too.
const ofBrowser = {
  ...extra.ofBrowser,
  browser_handle_dialog({ tab }, { accept, promptText }) {
    if (tab.modals.length && tab.modals.every(modal => modal.fileChooser)) {
      if (accept) throw new Error('a file chooser is open');
      return uploads.answer(tab, tab.modals[0]);
    }
    const modal = openModal(tab, 'dialog', 'dialog');
    modals.clear(tab, modal);
    return accept ? modal.dialog.accept(promptText) : modal.dialog.dismiss();
  },
  browser_file_upload: ({ tab }, { paths }) => uploads.answer(tab, openModal(tab, 'fileChooser', 'file chooser'), paths),
  async browser_wait_for({ page, limit }, { time, text, textGone }) {
    if (!time && !text && !textGone) throw new Error('there is nothing to wait for; give time, text or textGone');
    const seconds = Math.min(time, MAX_WAIT_SECONDS);
    if (text || textGone) return waitForText(page, { text, textGone }, time ? seconds * 1000 : limit.timeout);
    await sleep(seconds * 1000);
    return `${seconds} seconds have passed${seconds < time ? ', which is the most for one call' : ''}.`;
  },
  async browser_tabs(_, { action, index, url, isolatedContext }) {
    if (action === 'select') await tabs.select(index);
    if (action === 'close') await tabs.close(index);
    const opened = action === 'new' && (await tabs.open(isolatedContext));
    if (opened && url) await modals.untilOneOpens(opened, tabs.navigate(opened, url));
    return tabs.list();
  },
};

async function tool({ name, args, origins }) {
  const wanted = parseArguments(name, args);
  // Where the target is optional, an empty one counts as none.
  const target = /evaluate|screenshot/.test(name) ? wanted.target || undefined : wanted.target;
  const needs = { origins, target, types: /_(type|fill_form|select_option)$/.test(name), underModal: name in ofBrowser, afterCrash: /navigate$|tabs/.test(name) };
  const results = [(await runAction(needs, found => (ofPage[name] ?? ofBrowser[name])(found, wanted))) ?? []].flat();
  return { texts: results.filter(result => typeof result === 'string'), files: results.filter(result => result.id) };
}

module.exports = { methods: { tool, schemas: toolSchemas } };
