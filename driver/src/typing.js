// Puts text into a field of any kind, and has it checked that the field then holds it.
'use strict';
const { unlessAborted } = require('./aborts');
const { isolated } = require('./page-scripts');
const { locatorOf, partOf } = require('./pins');
const outcomes = require('./outcomes');

const ALL = 'ControlOrMeta+a';
const END = 'ControlOrMeta+End';
const MAX_MASKED_CHARS = 100;

// Editable markup has no one way to write a space or a line's end.
const comparable = (text, kind) => (kind === 'rich' ? text.replace(/[\s\u200b]/g, '') : text.replace(/\r\n?/g, '\n'));
// An editor would indent such lines again, and close their brackets, if they came key by key.
const hasLines = text => /\n./s.test(text);

// All sessions share this thread. So the search only goes forward, and by short pieces, which keeps its time linear.
function holdsLinesOf(whole, part) {
  const searched = comparable(whole, 'rich');
  let from = 0;
  return (part.match(/\S.{0,199}/g) ?? []).every(piece => (from = searched.indexOf(comparable(piece, 'rich'), from)) >= 0);
}

const fieldOf = async ({ keys, limit, rest }, target) => ({ ...(await partOf(target, 'field')), keys, limit, rest });

// Not the locator's own `press`, whose time-out the gate would read as "the input was sent".
async function press({ page, element, limit }, key) {
  await element.focus(limit);
  await page.keyboard.press(key);
}

async function textIn(field) {
  if (field.kind !== 'editor') return field.held(field.kind);
  await press(field, ALL);
  const text = await field.held('editor');
  await press(field, END);
  return text === '\n' ? '' : text; // With nothing to select, it copies the empty line.
}

function faultOf(kind, before, now, wanted) {
  const [was, is, should] = [before, now, wanted].map(text => comparable(text, kind));
  // An empty editor may show a placeholder.
  if (is === should || (kind === 'rich' && !should)) return undefined;
  if (!is) return 'empty';
  if (is === was) return 'unchanged';
  if (kind === 'rich' && is.length < should.length && holdsLinesOf(should, now)) return 'partly_shown';
  return should.startsWith(is) ? 'cut' : 'altered';
}

// `judge(now)` gives the fault. An editor is read with keys, which only the action itself may press.
async function expectText(field, judge, index) {
  const fault = () => textIn(field).then(now => typeof now === 'string' && judge(now));
  if (field.kind !== 'editor') return outcomes.expect(fault, index);
  await field.rest(); // It may take a paste later, and gives that up if the cursor moves.
  const known = await fault();
  outcomes.expect(() => known, index);
}

// Whether the page took it.
const offerPaste = ({ frame }, text) => unlessAborted(isolated(frame, 'paste', ['text/plain', text]));

async function pasteInEditor(field, text, all) {
  if (text && (await offerPaste(field, text))) return;
  await unlessAborted(isolated(field.frame, 'select-context', { all }));
  await (text ? field.page.keyboard.insertText(text) : field.page.keyboard.press('Backspace'));
}

async function pressKeys(field, text) {
  if (field.kind === 'plain' || !hasLines(text) || !(await offerPaste(field, text))) await field.keys.type(text);
}

// F2 is the usual key that opens the editor of a grid's cell.
async function editedField(found, target) {
  const field = await fieldOf(found, target);
  if (!field.isCell) return field;
  await target.element.click(found.limit);
  await found.page.keyboard.press('F2');
  await found.rest();
  await found.keys.requireClearedFocus(); // The click may have gone into a frame.
  return fieldOf(found, target);
}

// An input mask follows the cursor by its keys, and so can misread a text that comes without any.
// A field that has taken the text away, as one for tags does, must not get it twice.
async function retypeIfGarbled(field, before, text) {
  const [now, wanted] = [(await field.held('plain')) ?? '', text].map(each => each.replace(/[^\p{L}\p{N}]/gu, '').toLowerCase());
  if (!before || wanted.startsWith(now) || text.length > MAX_MASKED_CHARS || /[\n\t]/.test(text)) return;
  await press(field, ALL);
  await field.page.keyboard.press('Backspace');
  await field.keys.type(text);
}

// Returns the locator that takes further keys.
async function replace(found, target, { text, slowly, index }) {
  const { limit } = found;
  const field = await editedField(found, target);
  const element = locatorOf(target, field);
  if (!field.element) {
    await (slowly ? element.focus(limit).then(() => found.keys.type(text)) : element.fill(text, limit));
    return element;
  }
  const before = (await textIn(field)) ?? '';
  if (field.kind === 'editor') {
    await press(field, ALL);
    await pasteInEditor(field, slowly ? '' : text, true);
  } else {
    await element.fill(slowly ? '' : text, limit);
  }
  if (slowly) await pressKeys(field, text);
  else if (field.kind === 'plain') await retypeIfGarbled(field, before, text);
  if (!slowly || !endsBySending(field, text)) await expectText(field, now => faultOf(field.kind, before, now, text), index);
  return element;
}

// Enter as the last key is meant to do more than write.
const endsBySending = ({ kind }, text) => text.endsWith('\n') && (kind === 'plain' || !hasLines(text));

async function append(found, target, text) {
  const { keys, limit } = found;
  const field = await fieldOf(found, target);
  const before = field.element && ((await textIn(field)) ?? '');
  await locatorOf(target, field).press(END, limit);
  if (!field.element) return keys.type(text);
  await pressKeys(field, text);
  if (!endsBySending(field, text)) await expectText(field, now => faultOf(field.kind, before, now, before + text));
}

// At the cursor of a field that has the focus, and otherwise at its end. A target that is no field may take a paste too.
async function paste(found, target, text) {
  const { limit } = found;
  const field = await fieldOf(found, target);
  const element = locatorOf(target, field);
  if (field.kind !== 'editor') await element.waitFor(limit);
  if (!field.hasFocus) await (field.element ? element.press(END, limit) : element.focus(limit));
  const taker = await partOf(field.element ? field : target, 'focus');
  if (!taker.element) throw new Error('the target does not take the focus, so nothing was pasted; name a field, by its ref');
  // To read an editor would move its cursor.
  const before = field.element && field.kind !== 'editor' && (await textIn(field));
  if (field.kind === 'editor') await pasteInEditor(field, text, false);
  else if (!(await offerPaste(taker, text))) throw new Error('the target took no paste; name a field that can be changed, by its ref');
  // A field that has not changed is not searched, or the answer would tell what a password holds.
  if (field.element) await expectText(field, now => (now === before ? 'paste_ignored' : !holdsLinesOf(now, text) && 'not_pasted'));
}

// An editor's is left out, since reading must not press keys.
async function valueOf(found, target) {
  const field = await fieldOf(found, target);
  if (field.kind === 'editor') throw new Error('the target is an editor that draws its own text; read the text of the element around it');
  return field.kind === 'rich' ? field.held('rich') : locatorOf(target, field).inputValue(found.limit);
}

module.exports = { replace, append, paste, valueOf };
