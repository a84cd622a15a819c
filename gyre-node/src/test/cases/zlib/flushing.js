// A flush lets the reader decode all that was written, and settings can change on the way.
const zlib = require('node:zlib');
const { once } = require('node:events');

const flush = (stream) => new Promise((resolve) => stream.flush(resolve));

(async () => {
  for (const [Packer, Unpacker] of [
    [zlib.Gzip, zlib.Gunzip],
    [zlib.DeflateRaw, zlib.InflateRaw],
    [zlib.BrotliCompress, zlib.BrotliDecompress],
    [zlib.ZstdCompress, zlib.ZstdDecompress],
  ]) {
    const packer = new Packer();
    const unpacker = packer.pipe(new Unpacker()).setEncoding('utf8');
    const heard = [];
    for (const word of ['one', 'two']) {
      packer.write(word);
      packer.flush();
      heard.push(...(await once(unpacker, 'data')));
    }
    packer.end();
    await once(unpacker.resume(), 'end');
    console.log(Packer.name, heard, packer.bytesWritten);
  }

  const deflate = zlib.createDeflateRaw();
  deflate.write('a'.repeat(1000));
  await new Promise((resolve) => deflate.params(0, zlib.constants.Z_DEFAULT_STRATEGY, resolve));
  console.log('squeezed', deflate.read().length < 30);
  deflate.write('b'.repeat(1000));
  await flush(deflate);
  console.log('stored', deflate.read().length);
  deflate.reset();
  deflate.end('fresh');
  console.log(String(zlib.inflateRawSync(Buffer.concat(await deflate.toArray()))), deflate._closed);
})();
