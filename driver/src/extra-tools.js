// The tools that would expose a login, so that only the anonymous profile can have them.
'use strict';
const contexts = require('./contexts');
const files = require('./files');
const live = require('./live');

let routes = [];
let video; // { name, size, paths }

const linesOr = (lines, none) => lines.join('\n') || none;
const details = (values, equals) => Object.entries(values).flatMap(([name, value]) => (value === undefined ? [] : name + equals + value)).join(', ');
const cookieLine = ({ name, value }, shown) => `${name}=${value} (${details(shown, ': ')})`;

function newRoute({ pattern, status, body, contentType, headers, removeHeaders }) {
  const added = headers && Object.fromEntries(headers.map(line => {
    const [, name, value] = /^([^:]+):(.*)/s.exec(line) ?? [];
    if (!name) throw new Error(`"${line}" is no header; write it as Name: Value`);
    return [name.trim(), value.trim()];
  }));
  const removed = removeHeaders ? removeHeaders.split(',').map(name => name.trim()) : undefined;
  const handler = route => {
    if (status !== undefined || body !== undefined) return route.fulfill({ status, contentType, body });
    const sent = { ...route.request().headers(), ...added };
    removed?.forEach(name => delete sent[name.toLowerCase()]);
    return route.continue({ headers: sent });
  };
  const said = details({ status, body: body?.replace(/^(.{50}).+/s, '$1...'), contentType, addHeaders: JSON.stringify(added), removeHeaders: removed }, '=');
  return { pattern, handler, line: said ? `${pattern} (${said})` : pattern };
}

async function record(page) {
  const path = files.newPath(video.paths.length ? video.name.replace(/(\.[^.]*)?$/, `-${video.paths.length}$1`) : video.name);
  video.paths.push(path);
  await page.screencast.start({ path, size: video.size });
}

const storageTools = (name, area) => ({
  [name + 'list']: async ({ page }) => linesOr((await page[area].items()).map(item => `${item.name}=${item.value}`), `${area} is empty.`),
  [name + 'get']: ({ page }, { key }) => page[area].getItem(key).then(value => (value === null ? `${area} has no key '${key}'.` : `${key}=${value}`)),
  [name + 'set']: ({ page }, { key, value }) => page[area].setItem(key, value),
  [name + 'delete']: ({ page }, { key }) => page[area].removeItem(key),
  [name + 'clear']: ({ page }) => page[area].clear(),
});

const ofPage = { ...storageTools('browser_localstorage_', 'localStorage'), ...storageTools('browser_sessionstorage_', 'sessionStorage') };

const ofBrowser = {
  browser_start_tracing: () => live.context.tracing.start({ screenshots: true, snapshots: true }),
  browser_stop_tracing: () => files.make('trace.zip', path => live.context.tracing.stop({ path })),
  async browser_start_video(_, { filename = 'video.webm', size }) {
    if (video) throw new Error('a video is being recorded; stop it first');
    video = { name: filename, size, paths: [] };
    for (const { page } of live.tabs) await record(page);
    return 'Each tab is now being recorded.';
  },
  async browser_stop_video() {
    if (!video) return 'Nothing was being recorded.';
    for (const { page } of live.tabs) await page.screencast.stop();
    const made = video.paths.map(path => files.offer(path));
    video = undefined;
    return made;
  },
  async browser_route(_, args) {
    const route = newRoute(args);
    for (const context of await contexts.all()) await context.route(route.pattern, route.handler);
    routes.push(route);
    return `Requests to ${route.pattern} now take this route.`;
  },
  browser_route_list: () => linesOr(routes.map(({ line }, i) => `${i + 1}. ${line}`), 'There is no route.'),
  async browser_unroute(_, { pattern }) {
    const removed = routes.filter(route => !pattern || route.pattern === pattern);
    routes = routes.filter(route => !removed.includes(route));
    for (const context of await contexts.all()) for (const route of removed) await context.unroute(route.pattern, route.handler);
    return `Routes removed: ${removed.length}`;
  },
  async browser_cookie_list({ page }, { domain = '', path = '' }) {
    const cookies = (await page.context().cookies()).filter(cookie => cookie.domain.includes(domain) && cookie.path.startsWith(path));
    return linesOr(cookies.map(cookie => cookieLine(cookie, { domain: cookie.domain, path: cookie.path })), 'There is no such cookie.');
  },
  async browser_cookie_get({ page }, { name }) {
    const cookie = (await page.context().cookies()).find(each => each.name === name);
    const { domain, path, httpOnly, secure, sameSite } = cookie ?? {};
    return cookie ? cookieLine(cookie, { domain, path, httpOnly, secure, sameSite }) : `There is no cookie '${name}'.`;
  },
  browser_cookie_set: ({ page }, cookie) => page.context().addCookies([{ ...cookie, domain: cookie.domain || new URL(page.url()).hostname, path: cookie.path || '/' }]),
  browser_cookie_delete: ({ page }, { name }) => page.context().clearCookies({ name }),
  browser_cookie_clear: ({ page }) => page.context().clearCookies(),
  browser_storage_state: ({ page }, { filename = 'storage-state.json' }) => files.make(filename, path => page.context().storageState({ path })),
  browser_set_storage_state: ({ page }, { filename }) => page.context().setStorageState(files.pathOf(filename)).then(() => 'The cookies and storage are now those of that file.'),
};

// A tab that is opened later gets its own video, and a context the routes.
const recordIfWanted = page => video && record(page);

async function follow(context) {
  for (const { pattern, handler } of routes) await context.route(pattern, handler);
}

module.exports = { ofPage, ofBrowser, follow, recordIfWanted };
