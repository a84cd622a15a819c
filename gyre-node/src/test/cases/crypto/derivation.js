const crypto = require('crypto');
const { promisify } = require('util');
const attempt = require('./fixtures/attempt');

const notText = Buffer.from([0xff, 0, 0x80]);
for (const digest of ['sha1', 'sha512', 'sha512-256', 'sha3-256']) {
  console.log(crypto.pbkdf2Sync(notText, '', 10, 24, digest).toString('hex'));
}
console.log(crypto.scryptSync('pässword', 'salt', 24, { N: 64, r: 2, p: 3 }).toString('hex'));
console.log(Buffer.from(crypto.hkdfSync('sha256', 'key', '', 'info', 40)).toString('hex'));
attempt('digest', () => crypto.pbkdf2Sync('a', 'b', 1, 1, 'sha0'));
attempt('iterations', () => crypto.pbkdf2Sync('a', 'b', 0, 1, 'sha1'));
attempt('cost', () => crypto.scryptSync('a', 'b', 1, { N: 3 }));
attempt('too long', () => crypto.hkdfSync('sha1', 'a', 'b', 'c', 6000));

(async () => {
  console.log(await promisify(crypto.pbkdf2)('a', 'b', 2, 8, 'sha256'));
  console.log(await promisify(crypto.scrypt)('a', 'b', 8, { cost: 16 }));
  console.log(await promisify(crypto.hkdf)('sha1', 'a', 'b', 'c', 8));
})();
