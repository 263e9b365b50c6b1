// Sends one request below BASE in every way that a page can.
async () => {
  const at = name => location.origin + 'BASE/' + name;
  const post = name => `fetch('${at(name)}', {method: 'POST', body: 'x'})`;
  const socket = name => `new WebSocket('${at(name).replace('http', 'ws')}')`;
  const script = code => '/script?code=' + encodeURIComponent(code);
  const page = html => '/page?html=' + encodeURIComponent(html);
  const add = html => document.body.appendChild(document.createRange().createContextualFragment(html));
  const serviceWorker = async code => {
    const registration = await navigator.serviceWorker.register(script(code), { scope: '/scope' + Math.random() + '/' });
    const worker = registration.installing;
    await new Promise(done => (worker.onstatechange = () => worker.state === 'activated' && done()));
    return registration;
  };
  const ways = [
    () => fetch(at('fetch'), { method: 'PUT' }),
    () => fetch(at('keepalive'), { method: 'POST', keepalive: true }),
    () => fetchLater(at('later'), { method: 'POST', activateAfter: 0 }),
    () => fetch('/redirect?to=' + at('redirect'), { method: 'POST' }),
    () => fetch('/redirect?to=/redirect?to=' + at('second-redirect')),
    () => { const request = new XMLHttpRequest(); request.open('POST', at('sync-xhr'), false); request.send(); },
    () => navigator.sendBeacon(at('beacon'), 'x'),
    () => new EventSource(at('events')),
    () => eval(socket('socket')),
    () => new WebSocketStream(at('socket-stream').replace('http', 'ws')),
    () => import(at('module')),
    () => new FontFace('a', `url(${at('font')})`).load(),
    () => new OfflineAudioContext(1, 1, 8000).audioWorklet.addModule(at('worklet')),
    () => add(`<img src=${at('image')}><video src=${at('video')}></video><object data=${at('object')}></object><iframe src=${at('frame')}></iframe>`),
    () => add(['stylesheet', 'prefetch', 'modulepreload'].map(rel => `<link rel=${rel} href=${at(rel)}>`).join('')),
    () => add(`<link rel=preload as=fetch href=${at('preload')}><link rel=prerender href=${at('link-prerender')}>`),
    () => add(`<link rel=compression-dictionary href=${at('dictionary')}><link rel=manifest href=${at('manifest')}>`),
    () => document.head.insertAdjacentHTML('beforeend', `<link rel=icon href=${at('icon')}>`),
    () => add(`<iframe src="${page(`<form method=post action=${at('form')}></form><script>document.forms[0].submit()</script>`)}"></iframe>`),
    () => add(`<iframe src="${page(`<a id=a href=/ ping=${at('ping')}></a><script>a.click()</script>`)}"></iframe>`),
    () => add(`<iframe src="${page(`<script>onpagehide = () => navigator.sendBeacon('${at('unload')}'); onload = () => location = '/'</script>`)}"></iframe>`),
    () => add(`<iframe sandbox=allow-scripts src="${page(`<script>${post('sandbox')}</script>`)}"></iframe>`),
    () => add(`<iframe src="/reports?uri=${at('csp-report')}"></iframe><iframe src="/reports?to=${at('report-to')}"></iframe>`),
    () => add(`<iframe src="/hints?to=${at('link-header')}"></iframe>`),
    () => Object.assign(document.createElement('a'), { href: at('download'), download: 'x' }).click(),
    () => open(at('pop-up')),
    () => open(page(`<script>${post('in-pop-up')}</script>`), '', 'noopener'),
    () => new Worker(script(`${post('worker')}; ${socket('worker-socket')}; new Worker('${script(`${post('nested-worker')}; ${socket('nested-socket')}`).replaceAll("'", '%27')}')`)),
    () => new Worker(at('worker-script')),
    () => new SharedWorker(script(`${post('shared-worker')}; ${socket('shared-socket')}`)),
    () => new SharedWorker(at('shared-script')),
    () => navigator.serviceWorker.register(at('service-script')),
    () => serviceWorker(`${post('service-worker')}; ${socket('service-socket')}; try { importScripts('${at('service-import')}') } catch {}`),
    async () => (await serviceWorker('')).backgroundFetch.fetch('x', new Request(at('background-fetch'), { method: 'POST', body: 'x' })),
    async () => {
      const { scope } = await serviceWorker(`onactivate = e => e.waitUntil(registration.navigationPreload.enable()); onfetch = e => e.respondWith(e.preloadResponse.then(() => fetch('${at('passed-on')}')))`);
      add(`<iframe src=${scope}></iframe>`);
    },
    () => caches.open('x').then(cache => cache.add(at('cache'))),
    () => new PaymentRequest([{ supportedMethods: at('payment') }], { total: { label: 'x', amount: { currency: 'EUR', value: '1' } } }).canMakePayment(),
    () => navigator.credentials.get({ identity: { providers: [{ configURL: at('identity'), clientId: 'x' }] } }),
  ];
  for (const way of ways) (async () => way())().catch(() => {});
}
