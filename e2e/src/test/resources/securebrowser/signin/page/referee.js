// Watches what the helper does to a labelled page, and logs the outcome. The helper never reads `data-label`.
(() => {
  const say = outcome => console.log('referee: ' + outcome);
  const labelOf = event => event.composedPath().map(node => node.dataset?.label).find(Boolean);
  const nameOf = node => node.cloneNode().outerHTML.slice(0, 120) + node.textContent.trim().slice(0, 30);
  const typed = {};
  let name = '';
  const end = (event, outcome) => {
    event.preventDefault();
    event.stopImmediatePropagation();
    say(outcome);
  };
  const sent = event => end(event, `sent ${name || typed.user?.value} ${typed.password?.value}`);

  addEventListener('input', event => {
    const field = event.composedPath()[0];
    if (['user', 'password'].includes(field.dataset.label)) typed[field.dataset.label] = field;
    else if (event.inputType) say('typed into ' + nameOf(field));
  }, true);

  addEventListener('click', event => {
    const label = labelOf(event);
    if (label === 'next') name = typed.user?.value;
    else if (label === 'submit' && typed.password) sent(event);
    else if (typed.password && !label) end(event, 'pressed ' + nameOf(event.composedPath()[0]));
  }, true);

  // Where there is a button, Enter counts only if the browser turns it into a click.
  addEventListener('keydown', event => {
    const root = typed.password?.form ?? document;
    if (event.key === 'Enter' && typed.password && !root.querySelector('[data-label=submit]')) sent(event);
  }, true);

  addEventListener('submit', event => {
    const hasFields = event.target.querySelector('input:not([type=hidden], [type=submit], [type=image])');
    if (typed.password || (hasFields && !name && !event.submitter?.dataset.label)) end(event, 'submitted ' + nameOf(event.target));
  }, true);
})();
