const crypto = require('crypto');
const attempt = require('./fixtures/attempt');

// Keys that follow from a word, so that their encodings can be compared.
const seed = crypto.hash('sha256', 'gyre', 'buffer');
const digestOf = (data) => crypto.hash('sha1', data);
const exchange = crypto.createECDH('prime256v1');
exchange.setPrivateKey(seed);
const point = exchange.getPublicKey();
const [x, y, d] = [point.subarray(1, 33), point.subarray(33), seed].map((part) => part.toString('base64url'));
const ec = crypto.createPrivateKey({ format: 'jwk', key: { kty: 'EC', crv: 'P-256', x, y, d } });
const prefix = Buffer.from('302e020100300506032b657004220420', 'hex');
const edwards = crypto.createPrivateKey({ format: 'der', type: 'pkcs8', key: Buffer.concat([prefix, seed]) });

console.log(exchange.getPublicKey('hex', 'compressed'), exchange.computeSecret(point, null, 'hex'));
console.log(digestOf(ec.export({ format: 'pem', type: 'sec1' })));
for (const key of [ec, edwards]) {
  const publicKey = crypto.createPublicKey(key);
  console.log(key.type, key.asymmetricKeyType, key.asymmetricKeyDetails, digestOf(key.export({ format: 'pem', type: 'pkcs8' })));
  console.log(publicKey.export({ format: 'pem', type: 'spki' }), Object.entries(publicKey.export({ format: 'jwk' })).sort());
}
console.log(crypto.sign(null, Buffer.from('text'), edwards).toString('base64'));

const { privateKey: rsa, publicKey } = crypto.generateKeyPairSync('rsa', { modulusLength: 1024 });
console.log(rsa.asymmetricKeyDetails);
const locked = { cipher: 'aes-256-cbc', passphrase: 'pässword' };
for (const [key, type] of [[rsa, 'pkcs1'], [rsa, 'pkcs8'], [ec, 'sec1']]) {
  for (const options of [{ format: 'pem' }, { format: 'der' }, { format: 'pem', ...locked }]) {
    const written = key.export({ type, ...options });
    console.log(type, options.format, crypto.createPrivateKey({ key: written, type, ...options }).equals(key));
  }
}
console.log(crypto.createPrivateKey({ format: 'jwk', key: rsa.export({ format: 'jwk' }) }).equals(rsa));
const pem = publicKey.export({ format: 'pem', type: 'pkcs1' });
console.log(crypto.createPublicKey(`\ufeff${pem.replaceAll('\n', '\r\n')}`).equals(publicKey));

attempt('not a key', () => crypto.createPrivateKey('secret'));
attempt('only public', () => crypto.createPrivateKey(pem));
attempt('wrong structure', () => ec.export({ format: 'pem', type: 'pkcs1' }));
attempt('off the curve', () => exchange.computeSecret(Buffer.alloc(65, 4)));

const sealed = crypto.publicEncrypt({ key: publicKey, oaepHash: 'sha256' }, Buffer.from('text'));
console.log(`${crypto.privateDecrypt({ key: rsa, oaepHash: 'sha256' }, sealed)}`);
attempt('other hash', () => crypto.privateDecrypt(rsa, sealed));
console.log(`${crypto.publicDecrypt(publicKey, crypto.privateEncrypt(rsa, Buffer.from('text')))}`);

for (const [type, options] of [['x25519'], ['ec', { namedCurve: 'secp256k1' }]]) {
  const [one, other] = [0, 1].map(() => crypto.generateKeyPairSync(type, options));
  const agree = (mine, theirs) => crypto.diffieHellman({ privateKey: mine.privateKey, publicKey: theirs.publicKey });
  console.log(type, agree(one, other).equals(agree(other, one)));
}
