const crypto = require('crypto');
const outcome = require('./fixtures/outcome');
const pems = require('./fixtures/private-keys.json');

const { subtle } = crypto;
const data = Buffer.from('message');
const secret = Buffer.alloc(16, 0xff);
const oct = { kty: 'oct', k: secret.toString('base64url') };
const jwkOf = (pem) => crypto.createPrivateKey(pem).export({ format: 'jwk' });
const hmac = { name: 'HMAC', hash: 'SHA-256' };
const ecdsa = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };
const ecdh = { name: 'ECDH', namedCurve: 'P-256' };
process.removeAllListeners('warning');

async function jsonWebKeys() {
  const x25519 = crypto.generateKeyPairSync('x25519').privateKey.export({ format: 'jwk' });
  const kinds = [
    [hmac, oct, 'sign', ['HS256', 'HS512', 'hs256', 'none']],
    [{ name: 'AES-GCM' }, oct, 'decrypt', ['A128GCM', 'A256GCM', 'A128CBC']],
    [{ name: 'AES-KW' }, oct, 'wrapKey', ['A128KW', 'A128GCM']],
    [{ name: 'RSASSA-PKCS1-v1_5', hash: 'SHA-256' }, jwkOf(pems.rsa), 'sign', ['RS256', 'RS1', 'PS256']],
    [{ name: 'RSA-PSS', hash: 'SHA-384' }, jwkOf(pems.rsa), 'sign', ['PS384', 'PS256', 'RS384']],
    [{ name: 'RSA-OAEP', hash: 'SHA-1' }, jwkOf(pems.rsa), 'decrypt', ['RSA-OAEP', 'RSA-OAEP-256', 'RSA1_5']],
    [ecdsa, jwkOf(pems.ec), 'sign', ['ES256', 'ES384', 'ECDH-ES']],
    [ecdh, jwkOf(pems.ec), 'deriveBits', ['ECDH-ES', 'ES384']],
    [{ name: 'Ed25519' }, jwkOf(pems.ed25519), 'sign', ['Ed25519', 'EdDSA', 'Ed448']],
    [{ name: 'X25519' }, x25519, 'deriveBits', ['ECDH-ES', 'EdDSA']],
  ];
  for (const [algorithm, jwk, usage, names] of kinds) {
    const changes = [...names.map((alg) => ({ alg })), { use: 'sig' }, { use: 'enc' }, { kty: 'other' }];
    if (algorithm === hmac) {
      changes.push({ use: '' }, { alg: null }, { ext: false }, { ext: 0 }, { k: undefined }, { kty: undefined });
      changes.push(
        ...[
          [],
          ['verify'],
          ['sign', 'verify'],
          ['sign', 'sign'],
          ['sign', 'other'],
          ['sign', 'encrypt'],
          'sign',
          null,
        ].map((list) => ({ key_ops: list })),
      );
    }
    for (const change of changes) {
      await outcome(
        `${algorithm.name} ${JSON.stringify(change)}`,
        async () => (await subtle.importKey('jwk', { ...jwk, ...change }, algorithm, true, [usage])).type,
      );
    }
  }
  const { x, y } = jwkOf(pems.ec);
  await outcome(
    'use, with no usages',
    async () => (await subtle.importKey('jwk', { kty: 'EC', crv: 'P-256', x, y, use: 'sig' }, ecdh, true, [])).type,
  );
  const { d } = jwkOf(pems.otherEc);
  await outcome(
    'd of another key',
    async () => (await subtle.importKey('jwk', { ...jwkOf(pems.ec), d }, ecdsa, true, ['sign'])).type,
  );
  await outcome(
    'd of another key, Ed25519',
    async () => (await subtle.importKey('jwk', { ...jwkOf(pems.ed25519), d }, 'Ed25519', true, ['sign'])).type,
  );
  const pkcs8 = (pem) => crypto.createPrivateKey(pem).export({ type: 'pkcs8', format: 'der' });
  const mixed = Buffer.concat([pkcs8(pems.ec).subarray(0, -64), pkcs8(pems.otherEc).subarray(-64)]);
  await outcome(
    'point of another key',
    async () => (await subtle.importKey('pkcs8', mixed, ecdsa, true, ['sign'])).type,
  );
}

async function lengths() {
  for (const length of [0, 64, 121, 127, 128, 136, -8, '128']) {
    await outcome(
      `import HMAC of ${length}`,
      async () => (await subtle.importKey('raw', secret, { ...hmac, length }, true, ['sign'])).algorithm.length,
    );
    await outcome(
      'generate',
      async () => (await subtle.generateKey({ ...hmac, length }, true, ['sign'])).algorithm.length,
    );
  }
  const gcm = await subtle.importKey('raw', secret, 'AES-GCM', false, ['encrypt', 'decrypt', 'unwrapKey']);
  const iv = Buffer.alloc(12);
  for (const tagLength of [0, 8, 32, 100, 104, 136, 256, null]) {
    await outcome(
      `tag of ${tagLength}`,
      async () => (await subtle.encrypt({ name: 'AES-GCM', iv, tagLength }, gcm, data)).byteLength,
    );
  }
  await outcome(
    'short nonce',
    async () => (await subtle.encrypt({ name: 'AES-GCM', iv: iv.subarray(1) }, gcm, data)).byteLength,
  );
  const tag = await subtle.encrypt({ name: 'AES-GCM', iv }, gcm, Buffer.alloc(0));
  await outcome('tag cut short', () => subtle.decrypt({ name: 'AES-GCM', iv }, gcm, tag.slice(0, 12)));
  await outcome('unwrap no JSON', () =>
    subtle.unwrapKey('jwk', tag, gcm, { name: 'AES-GCM', iv }, hmac, true, ['sign']),
  );
  const ctr = await subtle.importKey('raw', secret, 'AES-CTR', false, ['encrypt']);
  for (const length of [1, 2, 9, 128]) {
    await outcome(`counter of ${length} bits`, async () =>
      Buffer.from(await subtle.encrypt({ name: 'AES-CTR', counter: secret, length }, ctr, Buffer.alloc(33))).toString(
        'hex',
      ),
    );
  }
  const cbc = await subtle.importKey('raw', secret, 'AES-CBC', false, ['decrypt']);
  await outcome('empty CBC', () => subtle.decrypt({ name: 'AES-CBC', iv: secret }, cbc, Buffer.alloc(0)));
  const pss = await subtle.importKey('jwk', jwkOf(pems.rsa), { name: 'RSA-PSS', hash: 'SHA-256' }, false, ['sign']);
  for (const saltLength of [-1, -2, 94, 95, '8']) {
    await outcome(
      `salt of ${saltLength}`,
      async () => (await subtle.sign({ name: 'RSA-PSS', saltLength }, pss, data)).byteLength,
    );
  }
  const mine = await subtle.generateKey(ecdh, false, ['deriveBits']);
  const theirs = await subtle.generateKey({ ...ecdh, namedCurve: 'P-384' }, false, ['deriveBits']);
  await outcome('another curve', () =>
    subtle.deriveBits({ name: 'ECDH', public: theirs.publicKey }, mine.privateKey, 8),
  );
  for (const bits of [0, 'x', 264]) {
    await outcome(
      `${bits} bits`,
      async () => (await subtle.deriveBits({ name: 'ECDH', public: mine.publicKey }, mine.privateKey, bits)).byteLength,
    );
  }
  await outcome(
    'exponent',
    async () =>
      (
        await subtle.generateKey(
          { name: 'RSA-PSS', hash: 'SHA-1', modulusLength: 512, publicExponent: new Uint8Array([4]) },
          false,
          ['sign'],
        )
      ).publicKey.type,
  );
}

async function keys() {
  for (const [name, pem] of [
    ['Ed448', pems.ed448],
    ['Ed25519', pems.ed25519],
  ]) {
    const key = await subtle.importKey('jwk', jwkOf(pem), name, false, ['sign']);
    const publicKey = await subtle.importKey('jwk', { ...jwkOf(pem), d: undefined }, name, false, ['verify']);
    const signature = await subtle.sign({ name, context: data }, key, data);
    console.log(Buffer.from(signature).toString('base64'));
    for (const context of [data, secret, undefined, Buffer.alloc(256)]) {
      await outcome(`${name} context of ${context?.length}`, () =>
        subtle.verify({ name, context }, publicKey, signature, data),
      );
    }
  }
  const key = await subtle.importKey('raw', secret, hmac, false, ['sign']);
  const mac = async () => Buffer.from(await subtle.sign('HMAC', key, data)).toString('hex');
  key.algorithm.hash.name = 'SHA-1';
  await outcome('changed algorithm', mac);
  Object.defineProperty(key, 'extractable', { value: true });
  await outcome('claimed extractable', () => subtle.exportKey('raw', key));
  Object.defineProperty(key, 'usages', { value: ['verify'] });
  await outcome('claimed usage', () => subtle.verify('HMAC', key, data, data));
  await outcome('cloned', () => {
    const { extractable, usages, algorithm } = structuredClone(key);
    return [extractable, usages, algorithm.hash.name];
  });
}

jsonWebKeys().then(lengths).then(keys);
