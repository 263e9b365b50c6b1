// The next piece of the body that page/send.js has fetched, in Base64. It is empty at the end, and null if the body broke off.
async wanted => {
  const chunks = [];
  for (let size = 0; globalThis.answer && size < wanted; ) {
    const read = await answer.read().catch(() => undefined);
    if (!read) return null;
    if (read.done) break;
    chunks.push(read.value);
    size += read.value.length;
  }
  const reader = new FileReader();
  await new Promise(done => ((reader.onload = done), reader.readAsDataURL(new Blob(chunks))));
  return reader.result.split(',')[1] ?? '';
}
