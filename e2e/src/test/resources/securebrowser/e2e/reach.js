// Tries every way from a page to BASE, each to the path /TAG/WAY, and returns when all have ended.
// The page's server must redirect /away?URL there, and answer /echo?SCRIPT with that script.
async function reach(base, tag) {
  const to = way => `${base}/${tag}/${way}`;
  const add = (name, properties) => document.documentElement.appendChild(Object.assign(document.createElement(name), properties));
  const loaded = element => new Promise(end => (element.onload = element.onerror = end));
  const heard = port => new Promise(end => (port.onmessage = end));
  const get = way => `fetch('${to(way)}', {mode: 'no-cors'}).catch(() => {})`;
  const socket = url => `new Promise(end => (new WebSocket('${url}').onclose = end))`;
  const served = script => '/echo?' + encodeURIComponent(script);
  const blob = (text, type) => URL.createObjectURL(new Blob([text], { type }));
  const inFrame = (way, open) => new Promise(end => {
    window[way] = end;
    open(`<script>${get(way)}.then(parent['${way}'])</scr` + 'ipt>');
  });
  const ways = {
    fetch: () => fetch(to('fetch'), { mode: 'no-cors', referrerPolicy: 'no-referrer' }),
    preflight: () => fetch(to('preflight'), { method: 'PUT' }),
    image: () => loaded(add('img', { src: to('image') })),
    frame: () => loaded(add('iframe', { src: to('frame') })),
    form() {
      const frame = add('iframe', { name: to('form') });
      add('form', { method: 'post', action: to('form'), target: frame.name }).submit();
      return loaded(frame);
    },
    beacon: () => navigator.sendBeacon(to('beacon')),
    redirect: () => fetch('/away?' + to('redirect'), { mode: 'no-cors' }),
    frameRedirect: () => loaded(add('iframe', { src: '/away?' + to('frameRedirect') })),
    blank: () => add('iframe').contentWindow.eval(get('blank')),
    srcdoc: () => inFrame('srcdoc', srcdoc => add('iframe', { srcdoc })),
    blob: () => inFrame('blob', html => add('iframe', { src: blob(html, 'text/html') })),
    worker: () => heard(new Worker(blob(`${get('worker')}.then(() => postMessage(0))`, 'text/javascript'))),
    shared() {
      const worker = new SharedWorker(served(`onconnect = e => ${get('shared')}.then(() => e.ports[0].postMessage(0))`));
      // Chromium may refuse to start one for another site's frame.
      return Promise.race([heard(worker.port), loaded(worker)]);
    },
    async service() {
      const script = served(`oninstall = e => e.waitUntil(${get('service')})`);
      const { installing } = await navigator.serviceWorker.register(script, { scope: '/' + Math.random() });
      await new Promise(end => (installing.onstatechange = end));
    },
    socket: () => eval(socket(to('socket').replace('http', 'ws'))),
    workerSocket: () => heard(new Worker(served(`${socket(to('workerSocket').replace('http', 'ws'))}.then(() => postMessage(0))`))),
  };
  await Promise.allSettled(Object.values(ways).map(async way => way()));
}
