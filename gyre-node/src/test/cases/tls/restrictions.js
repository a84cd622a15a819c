// Each option that rules something out refuses a peer that offers only that.
const { constants } = require('crypto');
const tls = require('tls');
const issue = require('./fixtures/issue');
const meet = require('./fixtures/meet');

const own = issue('a.test');
const OLD = { maxVersion: 'TLSv1.2' };
const suite = (name) => `ECDHE-ECDSA-${name}`;

async function check(label, server, client) {
  const seen = await meet({ ...own, ...server }, { ca: own.cert, ...client }, (socket) => [socket.getProtocol(), socket.getCipher().name]);
  console.log(`${label}: ${seen.client.includes('hello') ? seen.client.slice(0, 2).join(' ') : 'refused'}`);
}

(async () => {
  await check('defaults', {}, {});
  await check('defaults in TLS 1.2', {}, OLD);
  for (const ciphers of [
    'HIGH',
    'HIGH:!AES256:!CHACHA20',
    'HIGH:-AESGCM:-CHACHA20:-SHA384:-SHA256',
    'HIGH:+AESGCM',
    '!AESGCM:!CHACHA20:!AES256:ALL:AESGCM',
    'HIGH:!TLSv1.2',
    'HIGH:!SHA384',
    'HIGH:!aECDSA',
    'HIGH:!ECDH',
    'kEECDH+AES128+SHA1, HIGH',
    'AES128:AES256:@STRENGTH',
    `DEFAULT:!${suite('AES256-GCM-SHA384')}`,
    'TLS_AES_128_GCM_SHA256',
  ]) {
    await check(ciphers, { ciphers }, { ...OLD, ciphers: 'HIGH:!ARIA:!AESCCM:!CAMELLIA' });
  }
  await check('a suite of TLS 1.3', { ciphers: 'TLS_CHACHA20_POLY1305_SHA256' }, {});
  await check('only a suite that Gyre lacks', { ciphers: 'AES128-SHA' }, {});

  const opposite = { ...OLD, ciphers: `${suite('AES256-GCM-SHA384')}:${suite('AES128-GCM-SHA256')}` };
  await check("the server's order", {}, opposite);
  await check("the client's order", { honorCipherOrder: false }, opposite);

  await check('a curve in common', { ecdhCurve: 'secp384r1:X448' }, { ecdhCurve: 'X25519:P-384' });
  await check('no curve in common', { ecdhCurve: 'P-384' }, { ecdhCurve: 'X25519:prime256v1' });
  await check('no curve in common in TLS 1.2', { ecdhCurve: 'P-384' }, { ...OLD, ecdhCurve: 'P-256' });
  await check('a signature in common', { sigalgs: 'ECDSA+SHA256' }, { sigalgs: 'ed25519:ecdsa_secp256r1_sha256' });
  await check('no signature in common', { sigalgs: 'ECDSA+SHA384' }, { ...OLD, sigalgs: 'ECDSA+SHA256' });
  await check("no signature for the server's key", {}, { sigalgs: 'RSA-PSS+SHA256' });
  await check('level 4', {}, { ciphers: 'DEFAULT@SECLEVEL=4' });

  await check('SSL_OP_NO_TLSv1_3', { secureOptions: constants.SSL_OP_NO_TLSv1_3 }, {});
  await check('SSL_OP_NO_TLSv1_2', { secureOptions: constants.SSL_OP_NO_TLSv1_2 }, OLD);
  await check('SSLv23_method', { secureProtocol: 'SSLv23_method' }, {});
  await check('TLSv1_2_method', { secureProtocol: 'TLSv1_2_method' }, { minVersion: 'TLSv1.3' });

  const byName = (options) => ({ SNICallback: (name, done) => done(null, tls.createSecureContext({ ...own, ...options })) });
  await check('by name, version', { ...byName(), minVersion: 'TLSv1.3' }, OLD);
  await check('by name, cipher', { ...byName(), ciphers: 'CHACHA20' }, OLD);
  await check('by name, curve', { ...byName(), ecdhCurve: 'P-384' }, { ecdhCurve: 'X25519' });
  await check('by name, signature', { ...byName(), sigalgs: 'ed25519' }, {});
  const member = issue('member');
  await check('by name, its own ca', { ...byName({ ca: member.cert }), requestCert: true, ca: own.cert }, member);
  await check("by name, the server's ca", { ...byName({ ca: member.cert }), requestCert: true, ca: own.cert }, own);

  for (const options of [
    { ecdhCurve: 'none' },
    { ecdhCurve: 1 },
    { sigalgs: '' },
    { crl: 'none' },
    { ciphers: 'HIGH:@NONE' },
    { ciphers: 'HIGH:!ALL' },
    { secureProtocol: 'SSLv3_method' },
    { secureOptions: 'none' },
    { sessionTimeout: -1 },
    { minDHSize: 0 },
  ]) {
    try {
      tls.connect(options);
    } catch (error) {
      console.log(options, error.code);
    }
  }
})();
