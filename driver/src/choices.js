// Ticks boxes and chooses from lists, whether they are the browser's own or a library's.
'use strict';
const { locatorOf, partOf } = require('./pins');
const outcomes = require('./outcomes');
const pointer = require('./pointer');

const MAX_LISTED = 20;
const MAX_NAME = 200;

const click = async (part, limit) => pointer.click({ element: part.element, standIn: await partOf(part, 'stand-in') }, limit);

async function setChecked({ limit, rest }, target, wanted, index) {
  const box = await partOf(target, 'box');
  if (!box.element) throw new Error('the target is no tick box, switch or radio button; name one, by its ref');
  // A box that has left the page, as a finished task does, is no fault.
  const isWrong = async () => ![String(wanted), null, undefined].includes(await box.held('box'));
  const before = await box.held('box');
  if (before === String(wanted)) return;
  if (box.isRadio && !wanted) throw new Error('a radio button cannot be unticked; choose another of its group');
  // A box that is partly ticked may pass through the other state first.
  for (let clicks = before === 'mixed' ? 2 : 1; clicks; clicks--) {
    await click(box, limit);
    if (await isWrong()) await rest();
    if (!(await isWrong())) return void outcomes.expect(async () => (await isWrong()) && (wanted ? 'unticked' : 'ticked'), index);
  }
  throw new Error(`the box was clicked, and is ${wanted ? 'still not' : 'still'} ticked; look at the page for the reason`);
}

function indexOf(options, wanted) {
  const tests = [({ name }) => name === wanted, ({ value }) => value === wanted, ({ name }) => name.toLowerCase() === wanted.trim().toLowerCase()];
  return tests.map(test => options.findIndex(test)).find(index => index >= 0) ?? -1;
}

// A name is never cut, since a part of a secret would pass the gate's mask.
function noSuchOption(wanted, options) {
  const names = options.filter(({ name }) => name.length <= MAX_NAME).slice(0, MAX_LISTED).map(({ name }) => `"${name}"`);
  const more = options.length > names.length ? ` and ${options.length - names.length} more` : '';
  return new Error(`no option: "${wanted}"; ${names.length ? `it shows ${names.join(', ')}${more}` : 'it shows none'}`);
}

const optionsOf = (list, index) => partOf(list, 'options', { index });

async function open({ limit, rest }, list) {
  let shown = await optionsOf(list);
  if (shown.options?.length && shown.expanded !== 'false') return shown;
  await click(list, limit);
  await rest();
  // One that takes text may offer nothing until it has some.
  const end = performance.now() + limit.timeout;
  while (!(shown = await optionsOf(list)).options?.length && !list.takesText && performance.now() < end) await rest();
  return { options: [], ...shown };
}

// Escape would close the dialog around a list that is shut already.
async function close({ page, rest }, list) {
  await rest();
  if ((await optionsOf(list)).expanded === 'true') await page.keyboard.press('Escape');
}

// Returns the option's name.
async function pick(found, list, wanted) {
  let { options, takesSeveral } = await open(found, list);
  if (indexOf(options, wanted) < 0 && list.takesText) {
    const typed = await list.held('plain');
    await list.element.fill(wanted, found.limit);
    await found.rest();
    const narrowed = await optionsOf(list);
    if (indexOf(narrowed.options ?? [], wanted) < 0) await list.element.fill(typed ?? '', found.limit);
    if (narrowed.options?.length) ({ options, takesSeveral } = narrowed);
  }
  const index = indexOf(options, wanted);
  if (index < 0) throw noSuchOption(wanted, options);
  if (!takesSeveral || !options[index].chosen) await clickOption(found, list, index, options[index].name);
  return options[index].name;
}

async function clickOption({ limit, rest }, list, index, name) {
  const option = await optionsOf(list, index);
  if (!option.element) throw new Error('the list closed before its option could be clicked; look at the page');
  if (option.options[index].name !== name) throw new Error('the list changed before its option could be clicked; try again');
  await option.element.click(limit);
  await rest();
}

// As with a <select>, the options that were named are then the only ones chosen.
async function dropOthers(found, list, names) {
  const { options } = await open(found, list);
  for (const { name } of options.filter(option => option.chosen && !names.includes(option.name))) {
    await clickOption(found, list, indexOf((await open(found, list)).options, name), name);
  }
}

async function selectNatively({ limit }, target, list, values, byLabel) {
  try {
    await locatorOf(target, list).selectOption(byLabel ? values.map(label => ({ label })) : values, limit);
  } catch (error) {
    if (!error.message.includes('did not find some options')) throw error;
    const { options = [] } = await optionsOf(list);
    throw noSuchOption(values.find(value => !options.some(option => [option.name, option.value].includes(value))) ?? values[0], options);
  }
}

async function select(found, target, values, { index, byLabel } = {}) {
  const list = await partOf(target, 'list');
  if (!list.element) throw new Error('the target is no list of options; name one by its ref, or click the target and then the option');
  if (list.kind === 'select') return selectNatively(found, target, list, values, byLabel);
  if (list.kind === 'input') return list.element.fill(values.join(), found.limit);
  const before = await list.held('list');
  const names = [];
  try {
    const { takesSeveral } = await open(found, list);
    if (values.length > 1 && !takesSeveral && !list.takesText) throw new Error('this list takes one option; name only one');
    for (const value of values) names.push(await pick(found, list, value));
    if (takesSeveral) await dropOthers(found, list, names);
  } finally {
    await close(found, list);
  }
  outcomes.expect(async () => (await list.held('list')) === before && !names.every(name => before?.includes(name)) && 'not_chosen', index);
}

module.exports = { setChecked, select };
