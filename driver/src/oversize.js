// Chromium's messages have no limit, and one that is too long for a string would end this process, and every session.
// Of such a message only the two ends are kept, and a short one takes its place. Each large event is announced with its size.
'use strict';
const { onLaunch } = require('./playwright');

const MAX_BYTES = 256 << 20;
const END_BYTES = 4 << 20;
const LARGE_BYTES = 1 << 20;
// A quotation mark inside a string is escaped, so a page cannot put one of these in a body.
const BEFORE_BODY = /^(\{"method":"(?:Fetch\.requestPaused|Network\.requestWillBeSent)".*?\}),"(?:postData|hasPostData)":/s;
const AFTER_BODY = /,"initialPriority":.*/s;

// A request loses its body, which then counts as unseen. A reply becomes an error, and any other event a notice of its loss.
function shortened(head, tail) {
  const id = /^\{"id":(\d+),/.exec(head)?.[1];
  const sessionId = /"sessionId":"(\w+)"\}$/.exec(tail)?.[1];
  if (id) return { id: Number(id), sessionId, error: { message: `the result is larger than the limit of ${MAX_BYTES >> 20} MiB` } };
  try {
    return JSON.parse(`${BEFORE_BODY.exec(head)[1]},"hasPostData":true${AFTER_BODY.exec(tail)[0]}`);
  } catch {
    return { method: 'Pipe.eventLost', sessionId };
  }
}

// Takes the pipe's chunks, in which a zero byte ends each message.
function limiting(deliver) {
  let chunks = [];
  let kept = 0;
  let head;
  const say = message => deliver(Buffer.from(JSON.stringify(message) + '\0'));
  const isEvent = () => !(head ?? Buffer.concat(chunks, 5).toString()).startsWith('{"id"');

  function keep(chunk) {
    chunks.push(chunk);
    kept += chunk.length;
    if (kept > MAX_BYTES) head ??= Buffer.concat(chunks, END_BYTES).toString();
    while (head && kept - chunks[0].length > END_BYTES) kept -= chunks.shift().length;
  }

  return chunk => {
    const first = chunk.indexOf(0);
    if (first < 0) return keep(chunk);
    if (kept > LARGE_BYTES && isEvent()) say({ method: 'Pipe.nextIsLarge', params: { bytes: head ? MAX_BYTES : kept } });
    if (head) say(shortened(head, Buffer.concat([...chunks, chunk.subarray(0, first)]).toString()));
    else chunks.forEach(deliver);
    const last = chunk.lastIndexOf(0);
    deliver(chunk.subarray(head ? first + 1 : 0, last + 1));
    [chunks, kept, head] = [[], 0, undefined];
    keep(chunk.subarray(last + 1));
  };
}

onLaunch(devtools => devtools.filterPipe(limiting));
