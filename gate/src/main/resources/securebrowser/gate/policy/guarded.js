// Decides and evaluates in one step, in the frame itself, so that no navigation can come between.
// A blank or blob frame has no address of its own but inherits its maker's origin and domain.
({ origins, hosts, domains, open, refusal }, source) => element => {
  const web = location.protocol === 'http:' || location.protocol === 'https:';
  const host = web ? location.hostname : document.domain;
  for (const origin of origins) if (origin === location.origin || origin === self.origin) throw refusal;
  for (const domain of domains) if (domain[0] === '.' ? `.${host}`.endsWith(domain) : host === domain) throw refusal;
  for (const other of hosts) if (!web && host === other) throw refusal;
  if (!open.includes(web ? location.origin : self.origin)) throw 'the page was changing, so the script did not run; try again';
  const value = (0, eval)(`(${source}\n)`);
  return typeof value === 'function' ? value(element) : value;
}
