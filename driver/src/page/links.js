// A frame's own address and those of its links, each once, unless they are on one of the `own` origins.
own => {
  const MAX_LINKS = 10_000;
  const MAX_CHARS = 4000;
  const told = (globalThis[Symbol.for('links')] ??= new Set());
  // On a site's own page, only a whole address can lead away.
  const links = document.querySelectorAll(own.includes(location.origin) ? 'a[href*="//"]' : 'a[href]');
  return [location, ...links]
    .filter(({ href }) => typeof href === 'string' && href.length <= MAX_CHARS && !told.has(href) && told.size < MAX_LINKS && told.add(href))
    .filter(link => link.href.startsWith('http') && !own.includes(link.origin))
    .map(link => link.href);
}
