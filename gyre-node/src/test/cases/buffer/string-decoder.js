const { StringDecoder } = require('string_decoder');

for (const encoding of ['utf8', 'utf16le', 'base64', 'hex']) {
  const bytes = Buffer.from('é中😀a', encoding === 'utf16le' ? encoding : 'utf8');
  for (const size of [2, 4]) {
    const decoder = new StringDecoder(encoding);
    const pieces = [];
    for (let at = 0; at < bytes.length; at += size) pieces.push(decoder.write(bytes.subarray(at, at + size)));
    console.log(encoding, JSON.stringify([...pieces, decoder.end()]));
  }
}

// What is held back is a copy, since the caller may reuse its buffer.
const decoder = new StringDecoder();
const reused = Buffer.from([0xe4, 0xb8]);
decoder.write(reused);
reused.fill(0);
console.log(decoder.lastNeed, decoder.write(Buffer.from([0xad, 0xf0])), decoder.end());
