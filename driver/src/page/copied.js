// Runs in the page before its own script, and tells clipboard.js what the page copies.
mark => {
  // Taken now, or a page could replace one of them and be handed a way to `tell`.
  const [{ debug }, { apply }, { then }, listenTo] = [console, Reflect, Promise.prototype, addEventListener];
  const tell = pairs => pairs.length && debug(mark, ...pairs.flat());

  // A handler of the page may choose what is copied, so this runs after the last one.
  function afterHandlers({ cancelBubble, currentTarget, defaultPrevented, clipboardData: data }) {
    if (!cancelBubble && currentTarget !== window) return;
    if (defaultPrevented) tell(data.types.map(type => [type, data.getData(type)]));
    else if (String(getSelection())) tell([['text/plain', String(getSelection())]]);
  }
  const onCopy = event => event.isTrusted && event.composedPath().forEach(node => node.addEventListener(event.type, afterHandlers, { once: true }));
  const listen = () => ['copy', 'cut'].forEach(type => listenTo(type, onCopy, true));
  listen();
  new MutationObserver(listen).observe(document, { childList: true }); // document.open() removes every listener.

  const textsOf = item => item.types.filter(type => type.startsWith('text/')).map(async type => [type, await (await item.getType(type)).text()]);
  const writers = { writeText: text => [['text/plain', String(text)]], write: ([item]) => (item ? Promise.all(textsOf(item)) : []) };
  for (const [name, pairsOf] of Object.entries(window.Clipboard ? writers : {})) {
    Clipboard.prototype[name] = new Proxy(Clipboard.prototype[name], {
      __proto__: null,
      apply: (native, self, args) => apply(then, apply(native, self, args), [async () => void tell(await pairsOf(...args))]),
    });
  }
}
