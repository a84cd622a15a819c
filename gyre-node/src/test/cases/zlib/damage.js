// Damaged input gives Node's errors, and limits hold.
const zlib = require('node:zlib');

const gzipped = zlib.gzipSync('some text');
const altered = (bytes, index) => bytes.map((byte, i) => (i === (index + bytes.length) % bytes.length ? ~byte : byte));
const attempts = [
  ['gunzip', Buffer.from('not gzip')],
  ['gunzip', Buffer.alloc(0)],
  ['gunzip', altered(gzipped, 2)],
  ['gunzip', altered(gzipped, 3)],
  ['gunzip', altered(gzipped, -5)],
  ['gunzip', altered(gzipped, -1)],
  ['gunzip', gzipped.subarray(0, -1)],
  ['gunzip', gzipped.subarray(0, -8), { finishFlush: zlib.constants.Z_SYNC_FLUSH }],
  ['gunzip', Buffer.concat([gzipped, Buffer.from('junk')])],
  ['gunzip', zlib.gzipSync(Buffer.alloc(1e6)), { maxOutputLength: 1000 }],
  ['unzip', Buffer.from('neither')],
  ['inflate', gzipped],
  ['inflate', altered(zlib.deflateSync('some text'), -1)],
  ['inflate', zlib.deflateSync('some text', { dictionary: Buffer.from('some') })],
  ['inflate', zlib.deflateSync('some text', { dictionary: Buffer.from('some') }), { dictionary: Buffer.from('other') }],
  ['inflateRaw', Buffer.from([7])],
  ['brotliDecompress', zlib.brotliCompressSync('some text').subarray(0, -2)],
  ['zstdDecompress', Buffer.from('not zstd')],
  ['zstdDecompress', Buffer.concat([zlib.zstdCompressSync('one'), zlib.zstdCompressSync('two')])],
];

const show = (error, result) => (error ? `${error.name} ${error.code} ${error.errno} ${error.message}` : `"${result}"`);

(async () => {
  for (const [name, input, options] of attempts) {
    let now;
    try {
      now = show(null, zlib[`${name}Sync`](input, options));
    } catch (error) {
      now = show(error);
    }
    const later = await new Promise((resolve) => zlib[name](input, options, (...outcome) => resolve(show(...outcome))));
    console.log(name, now, later === now ? '' : `later: ${later}`);
  }
})();

for (const windowBits of [9, 12, 0]) {
  try {
    console.log(windowBits, `${zlib.inflateSync(zlib.deflateSync('window', { windowBits: 12 }), { windowBits })}`);
  } catch (error) {
    console.log(windowBits, error.code, error.message);
  }
}
