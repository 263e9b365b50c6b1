// Runs before a page's own script. It notes the timers that the page waits for, and holds a request
// for a passkey until Java has checked the origin. survey.js reads both.
(() => {
  const pending = { timers: new Map(), fired: new Set(), passkey: null };
  Object.defineProperty(window, Symbol.for('secure-browser'), { value: pending });
  const around = (owner, name, apply) => (owner[name] = new Proxy(owner[name], { apply }));
  const later = setTimeout.bind(window);
  // A timer of a second may be a countdown, so it counts as a poll only after a dozen rounds.
  const watch = ({ key, millis }) => later(() => pending.fired.add(key), millis === 1000 ? 12000 : millis);
  pending.forget = () => (pending.fired.clear(), pending.timers.forEach(watch));

  for (const name of ['setTimeout', 'setInterval']) {
    around(window, name, (set, _, args) => {
      // It ends in the very task in which it runs. A survey between the two would take it for a poll.
      const run = typeof args[0] === 'function' ? args[0] : null;
      const once = (...given) => (pending.timers.delete(id), run.apply(window, given));
      const id = set.apply(window, run && name === 'setTimeout' ? [once, ...args.slice(1)] : args);
      const millis = Math.max(0, args[1] | 0);
      if (millis <= 60000) {
        const key = `${Math.round(Math.log2(millis + 1))} ${String(args[0]).slice(0, 100)}`;
        pending.timers.set(id, { key, millis });
        watch({ key, millis });
        if (!run && name === 'setTimeout') later(() => pending.timers.delete(id), millis);
      }
      return id;
    });
  }
  for (const name of ['clearTimeout', 'clearInterval']) {
    around(window, name, (clear, _, [id]) => (pending.timers.delete(id), clear.call(window, id)));
  }

  for (const kind of window.CredentialsContainer ? ['get', 'create'] : []) {
    around(CredentialsContainer.prototype, kind, (ask, credentials, [options]) => {
      if (!options?.publicKey || options.signal?.aborted) return ask.call(credentials, options);
      return new Promise((resolve, reject) => {
        const drop = () => pending.passkey === request && (pending.passkey = null);
        const request = {
          kind: options.mediation === 'conditional' ? `${kind} quietly` : kind,
          roaming: options.publicKey.authenticatorSelection?.authenticatorAttachment === 'cross-platform',
          release: () => {
            drop();
            // A quiet request that no passkey fits is never answered.
            return Promise.race([ask.call(credentials, options).then(resolve, reject), new Promise(go => later(go, 20000))]);
          },
        };
        pending.passkey = request;
        options.signal?.addEventListener('abort', () => (drop(), reject(options.signal.reason)));
      });
    });
  }
})();
