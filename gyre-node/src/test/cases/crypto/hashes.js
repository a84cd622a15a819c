const crypto = require('crypto');
const { Readable, Transform } = require('stream');
const attempt = require('./fixtures/attempt');

const names = ['md5', 'sha1', 'SHA-256', 'RSA-SHA384', 'sha512-256', 'sha3-224', 'ripemd160', 'blake2s256'];
for (const name of names) console.log(name, crypto.createHash(name).update('zoë').update('00ff', 'hex').digest('hex'));
console.log(crypto.createHash('shake128', { outputLength: 5 }).update('a').digest());
console.log(crypto.hash('sha1', new Uint16Array([1, 2]).subarray(1), 'base64url'));

const begun = crypto.createHash('sha1').update('a');
console.log(begun.copy().update('b').digest('hex'), begun.digest('hex'));
attempt('twice', () => begun.digest());
attempt('number', () => crypto.createHash('sha1').update(1));

for (const key of ['', 'key', Buffer.alloc(200, 1), crypto.createSecretKey('6b6579', 'hex')]) {
  console.log(crypto.createHmac('sha256', key).update('text').digest('base64'));
}
attempt('no such HMAC', () => crypto.createHmac('sha0', 'key'));
console.log(crypto.timingSafeEqual(Buffer.from('ab'), new Uint8Array([97, 98])));
console.log(crypto.timingSafeEqual(Buffer.from('ab'), Buffer.from('ac')));
attempt('lengths', () => crypto.timingSafeEqual(Buffer.from('a'), Buffer.from('ab')));

const piped = crypto.createHash('md5');
console.log(piped instanceof Transform);
Readable.from(['a', 'b']).pipe(piped).setEncoding('hex').on('data', console.log);
