// Runs in the page before its own script. No other world can tell that an element has a closed shadow root, so each
// such host answers a roll call. The root itself stays closed. A page that lies here only changes a mark in its snapshot.
(() => {
  const hosts = new Set();
  const gone = new FinalizationRegistry(host => hosts.delete(host));
  Element.prototype.attachShadow = new Proxy(Element.prototype.attachShadow, {
    apply(native, element, args) {
      const root = Reflect.apply(native, element, args);
      if (root.mode === 'closed') {
        const host = new WeakRef(element);
        hosts.add(host);
        gone.register(element, host);
      }
      return root;
    },
  });
  addEventListener('closedhostscall', () => hosts.forEach(host => host.deref()?.dispatchEvent(new Event('closedhost', { composed: true }))));
})();
