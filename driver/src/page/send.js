// Runs in the empty page of send.js, which takes the answer. A service worker could have sent that page elsewhere.
async ({ from, url, method, headers, body, withCookies }) => {
  if (origin !== from) return;
  const options = { method, headers, body, credentials: withCookies ? 'include' : 'omit', redirect: 'manual', cache: 'no-store' };
  await fetch(url, options).catch(() => {});
}
