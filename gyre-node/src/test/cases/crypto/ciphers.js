const crypto = require('crypto');
const attempt = require('./fixtures/attempt');

const bytes = (length) => Buffer.from(Array.from({ length }, (_, index) => index));
const text = 'twenty-one bytes: äö';
const modes = ['cbc', 'ecb', 'ctr', 'cfb', 'cfb8', 'ofb'].map((mode) => `aes-192-${mode}`);

for (const name of [...modes, 'des-ede3-cbc', 'chacha20']) {
  const { keyLength, ivLength } = crypto.getCipherInfo(name);
  const inputs = [name, bytes(keyLength), ivLength ? bytes(ivLength) : null];
  const cipher = crypto.createCipheriv(...inputs);
  const parts = [cipher.update(text, 'utf8', 'hex'), cipher.final('hex')];
  const decipher = crypto.createDecipheriv(...inputs);
  console.log(name, ...parts, decipher.update(parts.join(''), 'hex', 'utf8') + decipher.final('utf8'));
}

for (const [name, ivLength, authTagLength] of [['aes-256-gcm', 12], ['aes-256-gcm', 16, 8], ['chacha20-poly1305', 12, 16]]) {
  const inputs = [name, bytes(32), bytes(ivLength), { authTagLength }];
  const cipher = crypto.createCipheriv(...inputs).setAAD(bytes(5));
  const sealed = Buffer.concat([cipher.update('a'), cipher.update(text.repeat(9)), cipher.final()]);
  const tag = cipher.getAuthTag();
  console.log(name, sealed.subarray(-8), tag);
  const open = (data, associated) => crypto.createDecipheriv(...inputs).setAAD(associated).setAuthTag(tag).end(data);
  const decipher = crypto.createDecipheriv(...inputs).setAAD(bytes(5));
  console.log(decipher.update(sealed).toString().slice(-21), decipher.setAuthTag(tag).final().length);
  open(sealed, bytes(4)).on('error', (error) => console.log('other header:', error.message));
  open(sealed.subarray(1), bytes(5)).on('error', (error) => console.log('other data:', error.message));
}

const cbc = (create) => create('aes-128-cbc', bytes(16), bytes(16));
const finish = (cipher, data) => Buffer.concat([cipher.update(data), cipher.final()]);
attempt('unpadded', () => finish(cbc(crypto.createCipheriv).setAutoPadding(false), bytes(16)));
attempt('ragged', () => finish(cbc(crypto.createCipheriv).setAutoPadding(false), bytes(3)));
attempt('bad padding', () => finish(cbc(crypto.createDecipheriv), bytes(16)));
attempt('key', () => crypto.createCipheriv('aes-128-cbc', bytes(5), bytes(16)));
attempt('iv', () => crypto.createCipheriv('aes-128-cbc', bytes(16), bytes(5)));
attempt('name', () => crypto.createCipheriv('rot13', bytes(16), bytes(16)));
attempt('early tag', () => crypto.createCipheriv('aes-128-gcm', bytes(16), bytes(12)).getAuthTag());
