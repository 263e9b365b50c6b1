// Lists the filled fields and the lone long words of a frame, each with the text that labels it.
() => {
  const fields = [];
  let before = '';
  let run = 0;
  let passwords = 0;
  const textOf = element => element?.textContent.slice(0, 200) ?? '';

  const field = element => {
    // A "show password" button changes the type, not the content.
    element.wasPassword ||= element.type === 'password';
    passwords += element.type === 'password' && element.checkVisibility();
    if (!element.value && !element.defaultValue) return;
    const labelledBy = (element.getAttribute('aria-labelledby') ?? '').split(' ');
    const labels = [...(element.labels ?? []), ...labelledBy.map(id => element.getRootNode().getElementById(id))];
    const group = element.closest('fieldset, [role=group]');
    fields.push({
      type: element.wasPassword || getComputedStyle(element).webkitTextSecurity !== 'none' ? 'password' : element.type,
      autocomplete: element.getAttribute('autocomplete') ?? '',
      label: [...labels.map(textOf), element.ariaLabel, element.placeholder, element.title].join(' ').trim(),
      name: `${element.name} ${element.id}`,
      before: `${group?.ariaLabel ?? ''} ${before}`,
      maxLength: element.maxLength,
      values: [element.value, element.defaultValue],
      run,
    });
  };

  const text = node => {
    const words = node.data.trim();
    if (!words || ['script', 'style', 'textarea'].includes(node.parentElement?.localName)) return;
    if (/^[\w+/=.~-]{16,4096}$/.test(words)) {
      fields.push({ type: 'word', before, linked: !!node.parentElement?.closest('a'), values: [words], run: ++run });
    }
    if (!/\p{L}/u.test(words)) return;
    before = words.slice(-200);
    run++;
  };

  const walk = root => {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
    for (let node; (node = walker.nextNode()); ) {
      if (node instanceof Text) text(node);
      else if (node instanceof HTMLInputElement || node instanceof HTMLTextAreaElement) field(node);
      if (node.shadowRoot) walk(node.shadowRoot);
    }
  };

  walk(document);
  return { title: document.title, document: performance.timeOrigin, passwords, fields };
}
