// Runs in the empty page of send.js, and says whether an answer came. A service worker could have sent that page elsewhere.
async ({ from, url, method, headers, body, withCookies }) => {
  if (origin !== from) return false;
  const options = { method, headers, body, credentials: withCookies ? 'include' : 'omit', redirect: 'manual', cache: 'no-store' };
  const response = await fetch(url, options).catch(() => undefined);
  globalThis.answer = response?.body?.getReader();
  return !!response;
}
