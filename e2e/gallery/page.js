// What the gallery's pages share. Each is bundled with its library, and runs in an empty document.

/** Sets the page's markup. */
export const show = html => (document.body.innerHTML = html);

export const one = selector => document.querySelector(selector);

/** What each widget itself says that it holds, for the test to ask. Nothing of it is on the page. */
export const state = (window.state = {});
