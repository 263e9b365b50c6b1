// The official SDK's client, held to 2026-07-28. Each line of input is a call, or "abort" for the last
// one, and each call prints one line. Arguments: the SDK's folder, then a URL and a token, or a command.
const [sdk, target, ...rest] = process.argv.slice(2);
const { Client, StreamableHTTPClientTransport } = require(`${sdk}/index.cjs`);
const { StdioClientTransport } = require(`${sdk}/stdio.cjs`);

(async () => {
  const client = new Client({ name: 'test', version: '1' }, { versionNegotiation: { mode: { pin: '2026-07-28' } } });
  await client.connect(target.startsWith('http')
    ? new StreamableHTTPClientTransport(new URL(target), { requestInit: { headers: { authorization: `Bearer ${rest[0]}`, 'x-profile': rest[1] } } })
    : new StdioClientTransport({ command: target, args: rest }));
  console.log(JSON.stringify({ version: client.getNegotiatedProtocolVersion(), ...await client.listTools() }));
  let last;
  for await (const line of require('readline').createInterface({ input: process.stdin })) {
    if (line === 'abort') {
      last.abort();
    } else {
      last = new AbortController();
      client.callTool(JSON.parse(line), { signal: last.signal, timeout: 600_000 })
        .catch(({ code, message }) => ({ code, message }))
        .then(outcome => console.log(JSON.stringify(outcome)));
    }
  }
  await client.close();
})();
