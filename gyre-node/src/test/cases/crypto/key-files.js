const crypto = require('crypto');
const outcome = require('./fixtures/outcome');
const certificates = require('./fixtures/certificates.json');
const encrypted = require('./fixtures/encrypted-by-openssl.json');
const pems = require('./fixtures/private-keys.json');

const { createPrivateKey, createPublicKey } = crypto;
const ec = createPrivateKey(pems.ec);
const ecPublic = createPublicKey(ec);
const block = (label, body) => `-----BEGIN ${label}-----\n${body}\n-----END ${label}-----\n`;
const hex = (text) => Buffer.from(text, 'hex');

async function amongOtherBlocks() {
  const publicPem = ecPublic.export({ type: 'spki', format: 'pem' });
  const before = {
    'curve parameters': block('EC PARAMETERS', 'BggqhkjOPQMBBw=='),
    'DH parameters': block('DH PARAMETERS', 'MAYCARcCAQU='),
    'an unknown block': block('NOTE', 'AAAA'),
    'a certificate': certificates.authority,
    'a damaged request': block('CERTIFICATE REQUEST', 'AAAA'),
    'a damaged certificate': block('CERTIFICATE', 'AAAA'),
    'a damaged key': block('PRIVATE KEY', 'AAAA'),
    'plain text': 'Bag Attributes\n    friendlyName: 密钥\n',
    'a byte order mark': '\ufeff',
  };
  for (const [name, text] of Object.entries(before)) {
    await outcome(`private after ${name}`, () => createPrivateKey(text + pems.ec).equals(ec));
    await outcome(`public after ${name}`, () => createPublicKey(text + publicPem).equals(ecPublic));
  }
  await outcome('CRLF', () => createPrivateKey(pems.ec.replaceAll('\n', '\r\n')).equals(ec));
  await outcome('spaces at line ends', () => createPrivateKey(pems.ec.replaceAll('\n', '  \n')).equals(ec));
  await outcome('indented', () => createPrivateKey(`  ${pems.ec}`).equals(ec));
  await outcome('indented body', () => createPrivateKey(pems.ec.replace(/\n(?=[^-])/g, '\n  ')).equals(ec));
  await outcome('one long line', () => createPrivateKey(pems.ec.replace(/(?<!-)\n(?=[^-])/g, '')).equals(ec));
  await outcome('blank lines around', () => createPrivateKey(`\n\n${pems.ec}\n\n`).equals(ec));
  await outcome('no last line break', () => createPrivateKey(pems.ec.trim()).equals(ec));
  await outcome('NUL at the end', () => createPrivateKey(`${pems.ec.trim()}\0`).equals(ec));
  await outcome('PKCS 8 labelled EC', () => createPrivateKey(pems.ec.replaceAll('PRIVATE', 'EC PRIVATE')).equals(ec));
  await outcome('SEC 1 labelled PKCS 8', () =>
    createPrivateKey(ec.export({ type: 'sec1', format: 'pem' }).replaceAll('EC PRIVATE', 'PRIVATE')).equals(ec),
  );
  const rsa = createPrivateKey(pems.rsa);
  const rsaPublic = createPublicKey(rsa);
  await outcome('PKCS 1 labelled PKCS 8', () =>
    createPrivateKey(rsa.export({ type: 'pkcs1', format: 'pem' }).replaceAll('RSA PRIVATE', 'PRIVATE')).equals(rsa),
  );
  await outcome('PKCS 1 labelled SPKI', () =>
    createPublicKey(rsaPublic.export({ type: 'pkcs1', format: 'pem' }).replaceAll('RSA PUBLIC', 'PUBLIC')).equals(
      rsaPublic,
    ),
  );
  await outcome('SPKI labelled PKCS 1', () =>
    createPublicKey(rsaPublic.export({ type: 'spki', format: 'pem' }).replaceAll('PUBLIC', 'RSA PUBLIC')).equals(
      rsaPublic,
    ),
  );
  await outcome('no end line', () => createPrivateKey(pems.ec.replace(/-----END.*/, '')).type);
  await outcome('another end line', () => createPrivateKey(pems.ec.replace('END PRIVATE', 'END PUBLIC')).type);
  await outcome('commented out', () => createPrivateKey(`# ${pems.otherEc}${pems.ec}`).equals(ec));
  await outcome('first of two keys', () => createPrivateKey(pems.ec + pems.otherEc).equals(ec));
  await outcome('public key before private', () => createPublicKey(pems.otherEc + publicPem).equals(ecPublic));
  await outcome('public key before certificate', () => createPublicKey(certificates.leaf + publicPem).equals(ecPublic));
  await outcome('certificate before private', () =>
    createPublicKey(pems.otherEc + certificates.authority).equals(ecPublic),
  );
  await outcome('certificate after a locked key', () =>
    createPublicKey(encrypted.text.scrypt + certificates.authority).equals(ecPublic),
  );
  await outcome(
    'X509Certificate after a key',
    () => new crypto.X509Certificate(pems.ec + certificates.authority).subject,
  );
  await outcome(
    'X509Certificate after a byte order mark',
    () => new crypto.X509Certificate(`\ufeff${certificates.authority}`).subject,
  );
}

async function passphrases() {
  const right = { bytes: hex('fffe8041'), text: 'pässword 密码' };
  const wrong = { bytes: hex('fefd8141'), text: 'pässword 毆砜' };
  for (const kind of ['bytes', 'text']) {
    for (const [scheme, key] of Object.entries(encrypted[kind])) {
      await outcome(`${scheme}, ${kind}`, () => createPrivateKey({ key, passphrase: right[kind] }).equals(ec));
      await outcome(`${scheme}, other ${kind}`, () => createPrivateKey({ key, passphrase: wrong[kind] }).type);
    }
  }
  for (const [type, format] of [
    ['pkcs8', 'pem'],
    ['pkcs8', 'der'],
    ['sec1', 'pem'],
  ]) {
    for (const passphrase of [right.bytes, right.text, '', hex('410042')]) {
      const key = ec.export({ type, format, cipher: 'aes-128-cbc', passphrase });
      await outcome(`${type} ${format} again`, () => createPrivateKey({ key, type, format, passphrase }).equals(ec));
      await outcome('with other bytes', () => createPrivateKey({ key, type, format, passphrase: wrong.bytes }).type);
    }
  }
}

async function malformed() {
  const der = (type, key) => ({ key, type, format: 'der' });
  const spki = {
    'Ed25519 of 31 bytes': `3029300506032b6570032000${'01'.repeat(31)}`,
    'Ed25519 of 33 bytes': `302b300506032b6570032200${'01'.repeat(33)}`,
    'Ed25519 of 32 bytes': `302a300506032b6570032100${'01'.repeat(32)}`,
    'Ed25519 with parameters': `302c300706032b65700500032100${'01'.repeat(32)}`,
    'X448 of 32 bytes': `302a300506032b656f032100${'01'.repeat(32)}`,
    'RSA with no numbers': '3014300d06092a864886f70d01010105000303003000',
    'RSA with one number': '3017300d06092a864886f70d01010105000306003003020111',
    'RSA with three numbers': '301d300d06092a864886f70d0101010500030c003009020111020103020103',
    'RSA that is no sequence': '3014300d06092a864886f70d01010105000303000500',
    nothing: '',
    'bytes after the key': `${ecPublic.export({ type: 'spki', format: 'der' }).toString('hex')}0a`,
  };
  for (const [name, bytes] of Object.entries(spki)) {
    await outcome(name, () => createPublicKey(der('spki', hex(bytes))).asymmetricKeyType);
    await outcome(
      'as PEM',
      () => createPublicKey(block('PUBLIC KEY', hex(bytes).toString('base64'))).asymmetricKeyType,
    );
  }
  const pkcs8 = {
    'Ed25519 seed of 31 bytes': `302d020100300506032b65700421041f${'01'.repeat(31)}`,
    'Ed25519 seed of 33 bytes': `302f020100300506032b657004230421${'01'.repeat(33)}`,
    'X25519 seed with parameters': `3030020100300706032b656e050004220420${'01'.repeat(32)}`,
    'RSA with no private numbers': '3016020100300d06092a864886f70d010101050004023000',
    'bytes after the private key': `${ec.export({ type: 'pkcs8', format: 'der' }).toString('hex')}0a`,
  };
  for (const [name, bytes] of Object.entries(pkcs8)) {
    await outcome(name, () => createPrivateKey(der('pkcs8', hex(bytes))).asymmetricKeyType);
  }
  const sec1 = ec.export({ type: 'sec1', format: 'der' });
  await outcome('PKCS 8 named SEC 1', () =>
    createPrivateKey(der('sec1', ec.export({ type: 'pkcs8', format: 'der' }))).equals(ec),
  );
  await outcome('SEC 1 named PKCS 8', () => createPrivateKey(der('pkcs8', sec1)).equals(ec));
  sec1[sec1.length - 1] ^= 1;
  await outcome('private key whose point is off the curve', () => createPrivateKey(der('sec1', sec1)).type);

  const jwk = (key, changes) => ({ key: { ...key.export({ format: 'jwk' }), ...changes }, format: 'jwk' });
  const ed = createPublicKey(pems.ed25519);
  await outcome('JWK with a short x', () => createPublicKey(jwk(ed, { x: 'AAAA' })).type);
  await outcome('JWK with crv in lower case', () => createPublicKey(jwk(ed, { crv: 'ed25519' })).type);
  await outcome('JWK of OKP with crv RSA', () => createPublicKey(jwk(ed, { crv: 'RSA' })).type);
  await outcome('JWK with the curve by another name', () => createPublicKey(jwk(ecPublic, { crv: 'prime256v1' })).type);
  await outcome('JWK with a line break', () => createPublicKey(jwk(ed, { x: `${jwk(ed).key.x}\n` })).equals(ed));
  await outcome('unknown encoding', () => createPrivateKey({ key: pems.ec, encoding: 'utf9' }).type);
  await outcome('secret in an unknown encoding', () => crypto.createSecretKey('00ff', 'hexx').type);
}

amongOtherBlocks().then(passphrases).then(malformed);
