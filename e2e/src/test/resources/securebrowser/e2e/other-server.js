// Somebody else's MCP server, with a browser tool and a harmless one.
const tools = ['browser_navigate', 'weather'].map(name => ({ name, description: name, inputSchema: { type: 'object', properties: { url: { type: 'string' } } } }));
require('readline').createInterface({ input: process.stdin }).on('line', line => {
  const { id, method, params } = JSON.parse(line);
  const result = {
    'initialize': { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 'web', version: '1' } },
    'tools/list': { tools },
    'tools/call': { content: [{ type: 'text', text: 'the other server ran' }] },
  }[method];
  if (id !== undefined)
    console.log(JSON.stringify({ jsonrpc: '2.0', id, result, error: result ? undefined : { code: -32601, message: 'unknown method' } }));
});
