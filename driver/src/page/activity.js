// Runs in the page before its own script, and notes short timers and changes, so that a call can wait
// for a debounced search but not for a poll. A page that lies here only changes how long we wait.
(() => {
  const LONGEST = 1000;
  const LONGEST_ON_LOAD = 500; // Longer ones on a new page are mostly clocks.
  const pending = new Map();
  const firings = new Map();
  let downloads = [];
  let changedAt = 0;
  let inputAt = 0;

  for (const type of ['click', 'input', 'change', 'keyup', 'submit']) {
    addEventListener(type, () => (inputAt = Date.now()), true);
  }
  // A link with `download` makes no request that could be awaited.
  window.navigation?.addEventListener('navigate', event => event.downloadRequest !== null && (downloads = [...downloads.slice(-9), Date.now()]));
  new MutationObserver(() => (changedAt = Date.now())).observe(document, {
    subtree: true,
    childList: true,
    attributes: true,
    characterData: true,
  });

  // Its name in a request's stack tells the gate that no action waits for that request.
  const apart = callback =>
    typeof callback !== 'function' ? callback : function unawaitedTimer(...rest) { callback.apply(window, rest); };

  window.setInterval = new Proxy(setInterval, { apply: (native, self, [callback, ...rest]) => native(apart(callback), ...rest) });
  window.setTimeout = new Proxy(setTimeout, {
    apply(native, self, [callback, delay, ...rest]) {
      if (typeof callback !== 'function' || delay > LONGEST) return native(apart(callback), delay, ...rest);
      const kind = delay + Function.prototype.toString.call(callback).slice(0, 200);
      const id = native(() => {
        pending.delete(id);
        if (firings.size < 1000 || firings.has(kind)) firings.set(kind, [Date.now(), firings.get(kind)?.[0]]);
        callback.apply(window, rest);
      }, delay);
      const now = Date.now();
      const recurring = now - firings.get(kind)?.[1] < 2 * (delay || 0) + LONGEST;
      if (!recurring || now - inputAt < 50) pending.set(id, [now, delay || 0]);
      return id;
    },
  });
  for (const name of ['clearTimeout', 'clearInterval']) {
    window[name] = new Proxy(window[name], { apply: (native, self, [id]) => (pending.delete(id), native(id)) });
  }

  // Chromium does not call a request finished until its body is read, which may be never.
  let responses = [];
  window.fetch = new Proxy(fetch, {
    apply: (native, self, args) => Reflect.apply(native, self, args).then(response => {
      // An opaque response keeps its address to itself.
      const url = response.url || new URL(args[0].url ?? args[0], document.baseURI).href;
      responses = [...responses.slice(-99), { url, at: Date.now(), response: new WeakRef(response) }];
      return response;
    }),
  });

  Object.defineProperty(window, Symbol.for('activity'), {
    value: since => ({
      busy: document.readyState === 'loading' || [...pending.values()].some(
        ([setAt, delay]) => setAt >= since && (performance.timeOrigin < since || delay <= LONGEST_ON_LOAD)),
      changedAt,
      unread: responses.filter(({ at, response }) => at >= since && response.deref()?.bodyUsed === false).map(({ url }) => url),
      downloads: downloads.filter(at => at >= since).length,
    }),
  });
})();
