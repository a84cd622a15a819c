// jsonwebtoken: HMAC, RSA, RSA-PSS and ECDSA tokens with keys made on the spot, and the usual rejections.
const jwt = require('jsonwebtoken');
const crypto = require('node:crypto');
const { promisify } = require('node:util');
const secret = 'not a real secret',
  iat = 1700000000,
  at = { clockTimestamp: iat + 10 };
const attempt = (label, fn) => {
  try {
    console.log(label, JSON.stringify(fn()));
  } catch (e) {
    console.log(label, e.name, e.message);
  }
};
const token = jwt.sign({ sub: 'zoë', roles: ['admin'], iat }, secret, { expiresIn: '1h', audience: 'shop' });
console.log(token);
attempt('valid', () => jwt.verify(token, secret, { ...at, audience: 'shop' }));
attempt('expired', () => jwt.verify(token, secret, { clockTimestamp: iat + 3601 }));
attempt('audience', () => jwt.verify(token, secret, { ...at, audience: 'bank' }));
attempt('wrong key', () => jwt.verify(token, 'other', at));
attempt('malformed', () => jwt.verify('abc', secret));
(async () => {
  const pem = {
    publicKeyEncoding: { type: 'spki', format: 'pem' },
    privateKeyEncoding: { type: 'pkcs8', format: 'pem' },
  };
  const rsa = await promisify(crypto.generateKeyPair)('rsa', { modulusLength: 2048, ...pem });
  const ec = crypto.generateKeyPairSync('ec', { namedCurve: 'P-256' });
  for (const [algorithm, keys] of [
    ['RS256', rsa],
    ['PS384', rsa],
    ['ES256', ec],
  ]) {
    const signed = await promisify(jwt.sign)({ n: 1, iat }, keys.privateKey, { algorithm, keyid: 'k1' });
    const { header, payload, signature } = await promisify(jwt.verify)(signed, (h, cb) => cb(null, keys.publicKey), {
      ...at,
      complete: true,
    });
    console.log(header, payload, Buffer.from(signature, 'base64url').length);
  }
  attempt('algorithm', () => jwt.verify(token, rsa.publicKey, at));
  const fromJwk = crypto.createPublicKey({ key: ec.publicKey.export({ format: 'jwk' }), format: 'jwk' });
  attempt('jwk', () => jwt.verify(jwt.sign({ iat }, ec.privateKey, { algorithm: 'ES256' }), fromJwk, at));
})();
