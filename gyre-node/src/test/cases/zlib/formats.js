// Every format round-trips in each of its three forms, and the containers have the bytes that other programs expect.
const zlib = require('node:zlib');
const { Readable } = require('node:stream');
const { buffer } = require('node:stream/consumers');
const { promisify } = require('node:util');

const text = Buffer.from(Array.from({ length: 6000 }, (_, i) => `第${(i * i) % 977}行`).join('\r\n'));
const inPieces = (bytes, size) =>
  Readable.from(Array.from({ length: Math.ceil(bytes.length / size) }, (_, i) => bytes.subarray(i * size, (i + 1) * size)));
const capital = (name) => name[0].toUpperCase() + name.slice(1);

(async () => {
  for (const [pack, unpack] of [
    ['deflate', 'inflate'],
    ['deflateRaw', 'inflateRaw'],
    ['gzip', 'gunzip'],
    ['gzip', 'unzip'],
    ['deflate', 'unzip'],
    ['brotliCompress', 'brotliDecompress'],
    ['zstdCompress', 'zstdDecompress'],
  ]) {
    const packed = zlib[`${pack}Sync`](text, { chunkSize: 64 });
    const streamed = await buffer(inPieces(text, 9000).pipe(zlib[`create${capital(pack)}`]()));
    const results = [
      zlib[`${unpack}Sync`](streamed, { chunkSize: 100 }),
      await promisify(zlib[unpack])(packed),
      await buffer(inPieces(packed, 700).pipe(zlib[`create${capital(unpack)}`]())),
    ];
    const empty = zlib[`${pack}Sync`]('');
    console.log(pack, unpack, packed.length < text.length / 4, ...results.map((result) => result.equals(text)));
    console.log('  empty', empty.toString('hex'), zlib[`${unpack}Sync`](empty).length);
  }

  for (const options of [{ level: 1 }, { level: 4 }, { level: 9 }, { strategy: 2 }, { windowBits: 9 }]) {
    const [deflated, gzipped] = [zlib.deflateSync(text, options), zlib.gzipSync(text, options)];
    const bytes = [deflated.subarray(0, 2), deflated.subarray(-4), gzipped.subarray(0, 10), gzipped.subarray(-8)];
    console.log(options, ...bytes.map((part) => part.toString('hex')), zlib.inflateSync(deflated).equals(text));
  }

  const dictionary = text.subarray(0, 500);
  for (const [pack, unpack] of [
    ['deflateSync', 'inflateSync'],
    ['deflateRawSync', 'inflateRawSync'],
    ['zstdCompressSync', 'zstdDecompressSync'],
  ]) {
    const packed = zlib[pack](dictionary, { dictionary });
    console.log(pack, 'with a dictionary', packed.length < 40, zlib[unpack](packed, { dictionary }).equals(dictionary));
  }

  // As gzip(1) writes it, with an extra field, a name, a comment and a checksum of the header.
  const head = Buffer.concat([Buffer.from('1f8b081e00000000000302006162', 'hex'), Buffer.from('名 字\0note\0')]);
  const check = Buffer.alloc(4);
  check.writeUInt32LE(zlib.crc32(head));
  const member = Buffer.concat([head, check.subarray(0, 2), zlib.gzipSync('one ').subarray(10)]);
  const members = Buffer.concat([member, zlib.gzipSync('two'), Buffer.alloc(3)]);
  console.log(String(await buffer(inPieces(members, 1).pipe(zlib.createGunzip()))), String(zlib.gunzipSync(members)));

  console.log(zlib.crc32(text), zlib.crc32(text.subarray(99), zlib.crc32(text.subarray(0, 99))), zlib.crc32('', 7));
  const { buffer: output, engine } = zlib.inflateSync(Buffer.concat([zlib.deflateSync('abc'), text]), { info: true });
  console.log(String(output), engine.bytesWritten, engine instanceof zlib.Inflate);
})();
