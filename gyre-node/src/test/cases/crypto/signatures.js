const crypto = require('crypto');

const text = Buffer.from('text');
for (const { type, generation, digest, options, publicKey, signature } of require('./fixtures/signed-by-node.json')) {
  const verifies = (key, data, bytes) => crypto.verify(digest, data, { key, ...options }, bytes);
  const nodes = Buffer.from(signature, 'base64');
  const pair = crypto.generateKeyPairSync(type, generation);
  const ours = crypto.sign(digest, text, { key: pair.privateKey, ...options });
  console.log(type, verifies(publicKey, text, nodes), verifies(pair.publicKey, text, ours));
  console.log(verifies(publicKey, Buffer.from('other'), nodes), verifies(publicKey, text, ours));
}

const { privateKey, publicKey } = crypto.generateKeyPairSync('ec', { namedCurve: 'P-256' });
const signature = crypto.createSign('RSA-SHA256').update('te').update('xt').sign(privateKey, 'hex');
console.log(crypto.createVerify('sha256').end('text').verify(publicKey, signature, 'hex'));
console.log(crypto.createVerify('sha256').update('text').verify(publicKey, 'abcd', 'hex'));
crypto.verify('sha256', text, publicKey, Buffer.from(signature, 'hex'), console.log);
