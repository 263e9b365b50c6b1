// Describes a frame's controls, open shadow roots included. Java reads them as Facts, and decides what they mean.
() => {
  const CONTROLS = 'input, select, textarea, button, a, summary, iframe, [role=button], [role=link], [role=menuitem], [role=option], [role=radio], [onclick], [data-sitekey], div[class*=captcha i], div[id*=captcha i]';
  const VALUED = 'input:is([type=submit], [type=button], [type=image])';
  const FIELDS = `input:not(${VALUED}), select, textarea`;
  const HEADINGS = 'h1, h2, h3, h4, h5, legend, caption, [role=heading], [role=tab][aria-selected=true], [class*=title i]:not(label, :has(input))';
  const ALERTS = '[role=alert], [class*=error i], [id*=error i], [class*=danger i], [class*=invalid i], [class*=alert i], [class*=flash i], [style*=color], font[color]';
  const SLIDERS = '[type=range], [role=slider], [draggable=true], [class*=slider i], [id*=slider i]';
  const POSTS = ':is([class*=comment i], blockquote, [role=feed], article ~ article, li > article):not(html, body)';
  const PROSE = `${POSTS}, article, [role=article], [class*=markdown i], [class*=markup i], [rel~=ugc]`;
  const MENUS = 'nav, header, footer, [role=navigation], [role=banner], [role=contentinfo], [role=menu], ul[class*=nav i], ul[class*=menu i], .navbar, .menu, #nav, #menu, #header';
  const ids = new Map();
  const idOf = node => ids.get(node) ?? ids.set(node, ids.size).get(node);
  const attribute = (node, name) => (node && Element.prototype.getAttribute.call(node, name)) ?? '';
  // A custom element or a named form can put anything into a property.
  const string = value => (typeof value === 'string' ? value : '');
  const parentOf = node => node.assignedSlot ?? node.parentElement ?? node.getRootNode().host;
  const lineOf = node => (node ? [...lineOf(parentOf(node)), node] : []);
  const find = root => [...root.querySelectorAll('*')].flatMap(node => (node.shadowRoot ? [node, ...find(node.shadowRoot)] : node));
  const textOf = node => string(node instanceof Text ? node.data : node?.innerText).trim();
  const textBefore = (node, blocks) => {
    for (let other = node.previousSibling; other; other = other.previousSibling) {
      if (other.matches?.(':is(a, button, input, select, :has(a, button, input, select)):not([type=hidden])')) return '';
      if (textOf(other)) return textOf(other);
    }
    return blocks > 1 && parentOf(node) ? textBefore(parentOf(node), blocks - 1) : '';
  };
  // Script can make a button of any element, and only the pointer tells.
  const hasPointer = node => !!node && getComputedStyle(node).cursor === 'pointer';
  const isScripted = node => node.matches('div, span, li, img, td, p') && (hasPointer(node) ? !hasPointer(parentOf(node)) : node.matches('[class*=btn i], [class*=button i], [id*=submit i]'))
    && !node.querySelector(CONTROLS) && !node.closest('a, button, label, [role=button]');

  const shown = (node, line) => {
    const box = node.getBoundingClientRect();
    if (box.width < 4 || box.height < 4 || !node.checkVisibility({ visibilityProperty: true })) return false;
    if (box.right + scrollX <= 0 || box.bottom + scrollY <= 0 || box.left >= Math.max(innerWidth, 1280)) return false;
    let escaped = false;
    return line.toReversed().every(outer => {
      const style = getComputedStyle(outer);
      const edge = outer.getBoundingClientRect();
      const overlap = (low, high) => Math.min(box[high], edge[high]) - Math.max(box[low], edge[low]);
      const clips = !escaped && /^(hidden|clip)$/.test(style.overflow) && !outer.matches('html, body');
      escaped ||= style.position === 'fixed';
      if (style.opacity < 0.1 || /^rect\([01]px/.test(style.clip) || /inset\((50|100)%|circle\(0/.test(style.clipPath)) return false;
      return !clips || Math.min(overlap('left', 'right'), overlap('top', 'bottom')) > 3;
    });
  };

  const covered = node => {
    const { x, y, width, height } = node.getBoundingClientRect();
    const top = node.getRootNode().elementFromPoint(x + width / 2, y + height / 2);
    return !!top && !node.contains(top) && top.closest('label')?.control !== node;
  };

  // A painted element counts only in red, and good news does not count.
  const alerting = node => {
    const [red, green, blue] = getComputedStyle(node).color.match(/[\d.]+/g).map(Number);
    const good = /success|info|notice/i.test(attribute(node, 'class')) && !/error|danger/i.test(attribute(node, 'class'));
    return !good && !node.querySelector('input') && (!node.matches('[style*=color]:not([class], [role]), font') || red > 2 * Math.max(green, blue, 50));
  };

  const describe = node => {
    const tick = node.matches('[type=checkbox], [type=radio]');
    const label = node.labels?.[0] ?? node.ariaLabelledByElements?.[0];
    const attributes = ['aria-label', 'placeholder', 'title', 'alt'].map(name => attribute(node, name));
    const beside = node.matches(FIELDS) && (tick ? textOf(node.nextSibling) : textBefore(node, attributes.some(Boolean) ? 1 : 4));
    const picture = node.querySelector('img');
    // A custom button gets its words through a slot, and an old one has them in a picture.
    const words = textOf(node) || textOf(node.querySelector('slot') && node.getRootNode().host) || attribute(picture, 'alt');
    const line = lineOf(node);
    const form = node.form ?? line.findLast(outer => outer.localName === 'form');
    const within = selector => line.some(outer => outer.matches(selector));
    return {
      tag: string(node.localName),
      type: node.matches('input') && /disc|circle|square/.test(getComputedStyle(node).webkitTextSecurity) ? 'password' : string(node.type),
      autocomplete: attribute(node, 'autocomplete'),
      text: [!node.matches(FIELDS) && words, textOf(label) || (beside.length <= 40 && beside), node.matches(VALUED) && node.value]
        .concat(attributes)
        .filter(Boolean).join(' ').slice(0, 200),
      names: ['name', 'id', 'class', 'data-testid', 'data-action', 'onclick'].map(name => attribute(node, name)).concat(attribute(picture, 'src').split('/').pop().slice(0, 50)).join(' ').slice(0, 300),
      name: attribute(node, 'name').slice(0, 100),
      placeholder: attribute(node, 'placeholder').slice(0, 100),
      heading: node.matches(FIELDS) ? headings.get(node).slice(0, 100) : '',
      // An empty address, like "#", marks a link that only runs a script.
      link: String(node.href ?? node.src ?? '').slice(0, 500) + (node.matches('a[href=""]') ? '#' : ''),
      form: form ? idOf(form) : -1,
      formNames: ['action', 'id', 'name', 'class'].map(name => attribute(form, name).split('?')[0].slice(0, 200)).join(' '),
      ancestors: line.map(idOf),
      shown: shown(node, line) || (tick && !!label && shown(label, lineOf(label))),
      obscured: node.localName === 'input' && (covered(node) || node.tabIndex < 0 || within('[aria-hidden=true]')),
      overlay: within('dialog, [role$=dialog], [aria-modal]') || line.some(outer => /fixed|sticky/.test(getComputedStyle(outer).position)),
      aside: within('footer, .footer, #footer, search, [role=search], [role=contentinfo]'),
      inContent: within(PROSE) || (within('li, td') && !within(MENUS)),
      disabled: node.matches(':disabled, [aria-disabled=true]'),
      readOnly: !!node.readOnly,
      required: node.matches(':required, [aria-required=true]'),
      filled: tick ? !!node.checked : !!node.value,
      options: node.matches('select') ? [...node.options].slice(0, 20).map(option => option.label.slice(0, 100)) : [],
      maxLength: Number.isSafeInteger(node.maxLength) ? node.maxLength : -1,
      numeric: /numeric|decimal/.test(node.inputMode) || /\\d|0-9/.test(node.pattern ?? ''),
    };
  };

  const all = find(document);
  // A heading with a list of links under it is that list's.
  const headings = new Map();
  let [heading, links] = ['', 0];
  for (const node of all) {
    headings.set(node, links > 6 ? '' : heading);
    if (node.localName === 'a') links++;
    if (node.matches(HEADINGS) && node.checkVisibility() && textOf(node)) [heading, links] = [textOf(node), 0];
  }
  const visible = selector => all.filter(node => node.matches(selector)).slice(0, 100).filter(node => shown(node, lineOf(node)));
  const texts = nodes => nodes.map(node => string(node.innerText).trim().slice(0, 300)).filter(Boolean).slice(0, 20);
  const pending = window[Symbol.for('secure-browser')];
  const timers = new Map([...(pending?.timers.values() ?? [])].map(timer => [timer.key, { ...timer, again: pending.fired.has(timer.key) }]));
  const refresh = attribute(document.querySelector('meta[http-equiv=refresh i]'), 'content');
  if (/url/i.test(refresh)) timers.set(0, { key: 'refresh', millis: Math.min(parseInt(refresh) * 1000 || 0, 1e6) });

  const nodes = all.filter(node => (node.matches(CONTROLS) || isScripted(node)) && !node.closest('.grecaptcha-badge')); // It asks nothing of anyone.
  // A site's own controls lie before and after what its users write, and users can write no field or button.
  const ends = (some, count) => some.filter((node, index) => index < count || index >= some.length - count);
  const own = new Set(ends(nodes.filter(node => node.matches('input:not([type=checkbox]), button')), 500));
  const others = new Set(ends(nodes.filter(node => !own.has(node)), 750));
  const kept = nodes.filter(node => own.has(node) || others.has(node));
  const signs = {
    title: string(document.title).slice(0, 1000),
    loading: document.readyState === 'loading',
    busy: !!document.querySelector('meta[http-equiv=refresh i], [aria-busy=true], progress:not([value])'),
    headings: texts(visible('h1, h2, h3, legend, [role=heading]')),
    alerts: texts(visible(ALERTS).filter(alerting)),
    dialogs: texts(visible('dialog, [role$=dialog], [aria-modal], [class*=modal i]')),
    posts: visible(POSTS).length > 0,
    slider: visible(SLIDERS).length > 0,
    timers: [...timers.values()].slice(0, 200),
    passkey: pending?.passkey?.kind ?? '',
  };
  const facts = { controls: kept.map(describe), text: document.body?.innerText.slice(0, 20000) ?? '', signs };
  return { nodes: kept, facts: JSON.stringify(facts) };
}
