// What the page asks outside its picture: a dialog, a list, a date, a colour, a file or an HTTP login.
import { send } from './connection.js';
import { $, make, show, write } from './dom.js';

const MAX_FILE_BYTES = 10 << 20;
const MAX_ROWS = 10;
const TITLES = {
  alert: 'says',
  confirm: 'asks',
  prompt: 'asks',
  beforeunload: 'asks whether to leave this page',
  select: 'offers a list',
  color: 'asks for a colour',
  file: 'asks for a file',
  'http-auth': 'asks for a user name and a password',
  time: 'asks for a time',
};
let question;

function list({ options, value }) {
  const rows = options.length + new Set(options.map(option => option.group).filter(Boolean)).size;
  const select = make('select', { size: Math.max(2, Math.min(rows, MAX_ROWS)) });
  options.forEach(({ label, group, disabled, hidden }, index) => {
    if (hidden) return;
    if (group && (select.lastChild?.localName !== 'optgroup' || select.lastChild.label !== group)) select.append(make('optgroup', { label: group }));
    (group ? select.lastChild : select).append(make('option', { value: index, disabled, selected: String(index) === value }, label));
  });
  select.onclick = event => void (event.target.matches('option:enabled') && $('question').requestSubmit());
  select.onkeydown = event => void (event.key === 'Enter' && (event.preventDefault(), $('question').requestSubmit()));
  return select;
}

function login() {
  const field = (type, name) => make('input', { type, placeholder: name, ariaLabel: name, autocomplete: 'off', autocapitalize: 'off' });
  return [field('text', 'User name'), field('password', 'Password')];
}

function fieldsFor({ kind, value, limits, multiple }) {
  if (['alert', 'confirm', 'beforeunload'].includes(kind)) return [];
  if (kind === 'http-auth') return login();
  if (kind === 'select') return [list(question)];
  if (kind === 'file') return [make('input', { type: 'file', multiple, required: true })];
  const { min = '', max = '', step = '' } = limits;
  return [make('input', { type: kind === 'prompt' ? 'text' : kind, min, max, step, value, autocomplete: 'off' })];
}

const contentOf = file =>
  new Promise((done, fail) => {
    const reader = Object.assign(new FileReader(), { onerror: fail });
    reader.onload = () => done({ name: file.name, type: file.type, data: reader.result.split(',')[1] ?? '' });
    reader.readAsDataURL(file);
  });

async function accept() {
  const field = $('reply').firstChild;
  const answer = { type: 'answer', id: question.id, accept: true };
  if (question.kind === 'http-auth') return send({ ...answer, text: `${field.value}:${field.nextSibling.value}` });
  if (question.kind !== 'file') return send({ ...answer, text: field?.value ?? '', accept: question.kind !== 'select' || !!field.value });
  const files = [...field.files];
  if (files.reduce((sum, file) => sum + file.size, 0) > MAX_FILE_BYTES) return write('remark', 'Files are limited to 10 MiB in all. Choose less.');
  return Promise.all(files.map(contentOf)).then(
    read => send({ ...answer, files: read }),
    () => write('remark', 'That file cannot be read. Choose it again.'),
  );
}

const cancel = () => send({ type: 'answer', id: question.id, accept: false });

$('question').onsubmit = event => (event.preventDefault(), void accept());
$('question').onkeydown = event => {
  if (event.key === 'Escape') cancel();
  if (event.key === 'Enter' && event.target === $('asked') && !event.repeat && !$('choices').hidden) accept();
};
$('cancel').onclick = cancel;

export function showQuestion(state, changed) {
  const same = state.question?.id === question?.id && !('control' in changed);
  question = state.question;
  show('question', !!question);
  if (same) return;
  const fields = question && state.control ? fieldsFor(question) : [];
  const [field] = fields;
  $('reply').replaceChildren(...fields);
  if (!question) return;
  const title = `${question.origin} ${TITLES[question.kind] ?? 'asks for a date'}`;
  write('asker', title);
  write('asked', question.text);
  write('remark', state.control ? '' : 'This is for the agent to answer. Take over to answer it yourself.');
  write('accept', question.kind === 'beforeunload' ? 'Leave' : 'OK');
  show('choices', state.control);
  show('cancel', question.kind !== 'alert');
  if (field) field.ariaLabel ??= question.text || title;
  // Not on a button, which a space that was meant for the page would press.
  if (state.control) (field || (question.text ? $('asked') : $('cancel'))).focus();
}
