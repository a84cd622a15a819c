const crypto = require('crypto');
const outcome = require('./fixtures/outcome');
const certificates = require('./fixtures/certificates.json');
const pems = require('./fixtures/private-keys.json');

const { RSA_NO_PADDING, RSA_PKCS1_PSS_PADDING } = crypto.constants;
const data = Buffer.from('message');

async function contexts() {
  for (const type of ['ed448', 'ed25519']) {
    const key = pems[type];
    const signature = crypto.sign(null, data, { key, context: Buffer.from('one') });
    console.log(type, signature.toString('base64'));
    for (const context of [
      Buffer.from('one'),
      Buffer.from('two'),
      Buffer.alloc(0),
      undefined,
      'one',
      Buffer.alloc(256),
    ]) {
      await outcome(`context of ${context?.length}`, () => crypto.verify(null, data, { key, context }, signature));
    }
    await outcome('empty context', () =>
      crypto.sign(null, data, { key, context: Buffer.alloc(0) }).equals(crypto.sign(null, data, key)),
    );
  }
  for (const type of ['ec', 'rsa']) {
    await outcome(
      `context for ${type}`,
      () => crypto.sign('sha256', data, { key: pems[type], context: data }).length > 0,
    );
    await outcome(`context for ${type}, verify`, () =>
      crypto.verify('sha256', data, { key: pems[type], context: data }, data),
    );
  }
}

async function rsa() {
  const key = crypto.createPrivateKey(pems.restrictedPss);
  console.log(key.asymmetricKeyDetails);
  const signature = crypto.sign('sha256', data, key);
  for (const saltLength of [undefined, 8, 16, 20, 94, -1]) {
    await outcome(`PSS key, verify with salt ${saltLength}`, () =>
      crypto.verify('sha256', data, { key, saltLength }, signature),
    );
    await outcome('sign', () => {
      const s = crypto.sign('sha256', data, { key, saltLength });
      return [undefined, 16, 20, 32, 94].filter((length) =>
        crypto.verify('sha256', data, { key, saltLength: length }, s),
      );
    });
  }
  await outcome('PSS key, its own hash', () => crypto.verify(null, data, key, crypto.sign(null, data, key)));
  await outcome('PSS key, another hash', () => crypto.sign('sha384', data, key).length);
  await outcome('PSS key, verify with another hash', () => crypto.verify('sha384', data, key, signature));
  await outcome('PSS key, encrypt', () => crypto.publicEncrypt(key, data).length);
  await outcome('PSS key, private encrypt', () => crypto.privateEncrypt(key, data).length);
  await outcome('EC key, encrypt', () => crypto.publicEncrypt(pems.ec, data).length);
  await outcome(
    'paramEncoding',
    () => crypto.generateKeyPairSync('ec', { namedCurve: 'P-256', paramEncoding: 'other' }).publicKey.type,
  );

  const plain = crypto.createPrivateKey(pems.rsa);
  for (const saltLength of [-5, 94, 95]) {
    await outcome(
      `salt ${saltLength}`,
      () => crypto.sign('sha256', data, { key: plain, padding: RSA_PKCS1_PSS_PADDING, saltLength }).length,
    );
  }
  await outcome('verify with too long a salt', () =>
    crypto.verify('sha256', data, { key: plain, padding: RSA_PKCS1_PSS_PADDING, saltLength: 95 }, signature),
  );
  for (const name of ['publicEncrypt', 'privateEncrypt', 'publicDecrypt', 'privateDecrypt']) {
    await outcome(
      `${name}, short and not padded`,
      () => crypto[name]({ key: plain, padding: RSA_NO_PADDING }, data).length,
    );
  }
  await outcome('privateEncrypt with OAEP', () => crypto.privateEncrypt({ key: plain, padding: 4 }, data).length);
  for (const hash of ['md5', 'sha1', 'sha512-224', 'sha3-384', 'ripemd160', 'sm3', 'blake2s256']) {
    await outcome(hash, () => crypto.hash('sha1', crypto.sign(hash, data, plain)));
  }
  const digest = crypto.hash('sha256', data);
  for (const header of ['3031300d060960864801650304020105000420', '302f300b06096086480165030402010420']) {
    const byHand = crypto.privateEncrypt(plain, Buffer.from(header + digest, 'hex'));
    await outcome(`DigestInfo ${header}`, () => crypto.verify('sha256', data, plain, byHand));
  }
  await outcome('three primes, sign', () => crypto.hash('sha1', crypto.sign('sha256', data, pems.threePrimes)));
  await outcome(
    'three primes, decrypt',
    () => `${crypto.privateDecrypt(pems.threePrimes, crypto.publicEncrypt(pems.threePrimes, data))}`,
  );
}

async function ecdsa() {
  // A signature of `data` by `pems.ec` whose numbers both have their highest bit set.
  const r = '876ad6d10617493325c28f9278b6f3ac896d40f4b0d2c8f994514a77cbd8f92b';
  const s = 'eea8b48dc14c3b3c3c7df9f7127eb6a9856f9637b22b8bc68ecdd389e090caf0';
  const encodings = {
    DER: `3046022100${r}022100${s}`,
    'negative s': `3045022100${r}0220${s}`,
    'negative r': `30450220${r}022100${s}`,
    'long length': `308146022100${r}022100${s}`,
    'a byte after': `3046022100${r}022100${s}00`,
    zeros: '3006020100020100',
    empty: '',
  };
  for (const [name, bytes] of Object.entries(encodings)) {
    await outcome(name, () => crypto.verify('sha256', data, pems.ec, Buffer.from(bytes, 'hex')));
  }
  for (const hash of ['md5', 'sha512-256']) {
    await outcome(hash, () => crypto.verify(hash, data, pems.ec, crypto.sign(hash, data, pems.ec)));
  }
  // A key chosen so that the signature's point lies beyond the curve's order.
  const x = 'Q5_A29Ny5fSGpaDRLuvyV1B4s9qT7mxV-CHrxpBHUM0';
  const y = 'dU8ux_0pPAipGhDAgmdDl-VYswudSESyFEb16KHezlM';
  const key = { format: 'jwk', key: { kty: 'EC', crv: 'P-256', x, y } };
  await outcome('large x', () => crypto.verify('sha256', data, key, Buffer.from('3006020164020107', 'hex')));
  await outcome('P1363 of the wrong length', () =>
    crypto.verify('sha256', data, { key: pems.ec, dsaEncoding: 'ieee-p1363' }, data),
  );
}

async function ciphers() {
  for (const name of ['aes-128-cbc', 'aes-128-ecb', 'des-ede3-cbc', 'aes-128-ctr']) {
    const { keyLength, ivLength = 0 } = crypto.getCipherInfo(name);
    const decipher = () => crypto.createDecipheriv(name, Buffer.alloc(keyLength, 1), Buffer.alloc(ivLength));
    await outcome(`${name}, no input`, () => decipher().final());
    await outcome('empty input', () => {
      const run = decipher();
      return [run.update(Buffer.alloc(0)), run.final()];
    });
    await outcome('not padded', () => decipher().setAutoPadding(false).final());
  }
  await outcome('odd hex, cipher', () =>
    crypto.createCipheriv('aes-128-ctr', Buffer.alloc(16), Buffer.alloc(16)).update('abc', 'hex'),
  );
  await outcome('odd hex, hash', () => crypto.createHash('md5').update('abc', 'hex').digest('hex'));
  await outcome('odd hex, sign', () => typeof crypto.createSign('sha256').update('abc', 'hex'));
  await outcome('unknown encoding, hash', () => crypto.createHash('md5').update('abc', 'hexx').digest('hex'));
  await outcome('unknown encoding, cipher', () =>
    crypto.createCipheriv('aes-128-ctr', Buffer.alloc(16), Buffer.alloc(16)).update('abc', 'hexx'),
  );
  for (const counter of ['ffffffff00000000', 'feffffffffffffff']) {
    const chacha = crypto.createCipheriv('chacha20', Buffer.alloc(32), Buffer.from(counter.padEnd(32, '1'), 'hex'));
    const stream = Buffer.concat([70, 58, 0, 100].map((length) => chacha.update(Buffer.alloc(length))));
    console.log('ChaCha20 past the counter', counter, crypto.hash('sha1', stream));
  }
  for (const hash of ['blake2b512', 'blake2s256', 'sm3', 'ripemd160', 'sha512-256', 'sha3-256', 'md5']) {
    const mac = crypto.createHmac(hash, 'k'.repeat(100)).update(data).digest();
    const derived = [crypto.pbkdf2Sync('a', 'b', 2, 8, hash), Buffer.from(crypto.hkdfSync(hash, 'a', 'b', 'c', 8))];
    console.log(hash, crypto.hash('sha1', Buffer.concat([mac, ...derived])));
  }
  await outcome('long nonce', () => typeof crypto.createCipheriv('aes-128-gcm', Buffer.alloc(16), Buffer.alloc(129)));
  await outcome('unwrap 4 bytes', () =>
    crypto.createDecipheriv('aes128-wrap', Buffer.alloc(16), Buffer.alloc(8)).update('four'),
  );
  await outcome('no tag', () =>
    crypto.createDecipheriv('chacha20-poly1305', Buffer.alloc(32), Buffer.alloc(12)).final(),
  );
  for (const [name, options] of [
    ['aes-128-cbc', { keyLength: 12 }],
    ['aes-128-cbc', { ivLength: 12 }],
    ['aes-128-cbc', { keyLength: 16, ivLength: 16 }],
    ['aes-128-gcm', { ivLength: 7 }],
    ['aes-128-gcm', { ivLength: '7' }],
    ['chacha20-poly1305', { ivLength: 7 }],
  ]) {
    await outcome(`${name} ${JSON.stringify(options)}`, () => crypto.getCipherInfo(name, options)?.ivLength);
  }
  await outcome('checks', () => crypto.checkPrimeSync(7n, { checks: -1 }));
  await outcome('many checks', () =>
    Promise.all([7n, 9n].map((n) => require('util').promisify(crypto.checkPrime)(n, { checks: 200 }))),
  );
  await outcome('pbkdf2 of no bytes', () => crypto.pbkdf2Sync('a', 'b', 1, 0, 'sha1'));
  await outcome('hkdf of no bytes', () => crypto.hkdfSync('sha1', 'a', 'b', 'c', 0));
}

async function names() {
  const parsed = Object.fromEntries(
    Object.entries(certificates).map(([name, pem]) => [name, new crypto.X509Certificate(pem)]),
  );
  const { leaf, noAltNames } = parsed;
  const hosts = [
    'a.whole',
    'a.b.whole',
    'whole',
    'a_b.whole',
    '*.whole',
    'xn--a.whole',
    '.whole',
    'www.part',
    'w.part',
    'w.x.part',
    'abz.mid',
    '.deep',
    '.near',
    'ONE.near',
    'subject',
  ].map((name) => `${name}.example.com`);
  hosts.push('example.com', 'one.near.example.com.');
  for (const options of [
    undefined,
    { wildcards: false },
    { partialWildcards: false },
    { multiLabelWildcards: true },
    { singleLabelSubdomains: true },
    { subject: 'always' },
    { subject: 'Never' },
    { wildcards: 'false' },
  ]) {
    await outcome(JSON.stringify(options), () => hosts.filter((host) => leaf.checkHost(host, options)).join(' '));
  }
  await outcome('NUL in a host', () => leaf.checkHost('a\0.whole.example.com'));
  for (const subject of ['default', 'always', 'never']) {
    const emails = ['subject@example.com', 'Alt@example.com', 'Alt@EXAMPLE.com', 'alt@example.com'];
    console.log(
      subject,
      [leaf, noAltNames].map((certificate) => emails.filter((email) => certificate.checkEmail(email, { subject }))),
      noAltNames.checkHost('subject.example.com', { subject }),
    );
  }
  for (const [name, issuer] of Object.entries(parsed))
    console.log(name, issuer.ca, leaf.checkIssued(issuer), issuer.checkIssued(issuer));
}

contexts().then(rsa).then(ecdsa).then(ciphers).then(names);
