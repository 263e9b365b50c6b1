// The pipe to the gate. A frame is a session's number, two lengths, a JSON message and raw bytes.
'use strict';

const HEAD_BYTES = 12;
const MAX_BYTES = 96 << 20;
const NONE = Buffer.alloc(0);

// Throws for a frame that the gate would not take.
function write(number, message, bytes = NONE) {
  const json = message ? Buffer.from(JSON.stringify(message)) : NONE;
  if (json.length + bytes.length > MAX_BYTES) throw new RangeError(`over ${MAX_BYTES} bytes`);
  const head = Buffer.alloc(HEAD_BYTES);
  [number, json.length, bytes.length].forEach((value, i) => head.writeUInt32BE(value, 4 * i));
  process.stdout.write(Buffer.concat([head, json]));
  if (bytes.length) process.stdout.write(bytes);
}

// The process ends with the pipe.
function read(take) {
  const next = length => (length ? process.stdin.read(length) : NONE);
  let head;
  process.stdin.on('readable', () => {
    while ((head ??= next(HEAD_BYTES))?.length === HEAD_BYTES) {
      const [number, jsonLength, rawLength] = [0, 4, 8].map(offset => head.readUInt32BE(offset));
      const body = next(jsonLength + rawLength);
      if (body?.length !== jsonLength + rawLength) return;
      head = undefined;
      take(number, jsonLength ? JSON.parse(body.toString('utf8', 0, jsonLength)) : undefined, body.subarray(jsonLength));
    }
  });
  process.stdin.on('end', () => process.exit());
  process.stdout.on('error', () => process.exit());
}

module.exports = { MAX_BYTES, read, write };
