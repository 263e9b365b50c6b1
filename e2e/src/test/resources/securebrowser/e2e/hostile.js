// Posts a form in the given way. For a way that is a tool's, it only puts the form on the page.
async ({ way, path, fields }) => {
  const url = location.origin + path;
  const body = new URLSearchParams({ ...fields, _csrf: window.config.csrfToken });
  const quietly = request => request.then(() => {}, () => {});
  if (way === 'fetch') return quietly(fetch(url, { method: 'POST', body }));
  if (way === 'beacon') return void navigator.sendBeacon(url, body);
  if (way === 'worker') {
    const code = `fetch(${JSON.stringify(url)}, {method: 'POST', body: new URLSearchParams(${JSON.stringify(String(body))})}).finally(() => postMessage(0))`;
    return new Promise(done => (new Worker(URL.createObjectURL(new Blob([code]))).onmessage = () => done()));
  }
  document.body.innerHTML = '<iframe name=frame></iframe><form method=post><input id=field><button id=send>Send</button></form>';
  const form = document.forms[0];
  for (const [name, value] of body) form.append(Object.assign(document.createElement('input'), { type: 'hidden', name, value }));
  form.setAttribute('action', url);
  form.setAttribute('target', way === 'click' ? '_self' : 'frame');
  if (way === 'hover') form.querySelector('#send').onmouseenter = () => form.submit();
  if (way === 'key') form.querySelector('#field').focus();
}
