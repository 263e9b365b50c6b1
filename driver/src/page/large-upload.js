// Runs in the page before its own script. To hold a fetch() of a file, Chromium copies the whole file into one message,
// and crashes on a large one. XMLHttpRequest leaves the file on disk, and is held and judged all the same.
(() => {
  const LARGE = 24 << 20; // The rules would not see such a body anyway.

  const xhrCanSend = ({ mode, redirect, integrity, keepalive, referrer, referrerPolicy, credentials, url }) =>
    mode === 'cors' && redirect === 'follow' && !integrity && !keepalive && referrer === 'about:client' && !referrerPolicy &&
    (credentials !== 'omit' || new URL(url).origin !== origin);

  function responseOf(xhr) {
    const { status, statusText } = xhr;
    const headers = [...xhr.getAllResponseHeaders().matchAll(/^(.+?): (.*)$/gm)].map(([, name, value]) => [name, value]);
    const response = new Response(xhr.response?.size ? xhr.response : null, { status, statusText, headers });
    return Object.defineProperty(response, 'url', { value: xhr.responseURL });
  }

  async function send({ method, url, headers, credentials, signal }, file) {
    signal.throwIfAborted();
    const xhr = new XMLHttpRequest();
    xhr.open(method, url);
    xhr.responseType = 'blob';
    xhr.withCredentials = credentials === 'include';
    headers.forEach((value, name) => xhr.setRequestHeader(name, value));
    signal.addEventListener('abort', () => xhr.abort());
    await new Promise(end => ((xhr.onloadend = end), xhr.send(file)));
    signal.throwIfAborted();
    if (!xhr.status) throw new TypeError('Failed to fetch');
    return responseOf(xhr);
  }

  async function fetchLarge(args, natively) {
    const request = new Request(...args);
    return xhrCanSend(request) ? send(request, args[1].body) : natively();
  }

  window.fetch = new Proxy(fetch, {
    apply(native, self, args) {
      const body = args[1]?.body;
      const natively = () => Reflect.apply(native, self, args);
      return body instanceof File && body.size > LARGE ? fetchLarge(args, natively) : natively();
    },
  });
})();
