// A server's minVersion and ciphers still hold when SNICallback or addContext picks the certificate.
const tls = require('node:tls');
const { make, attempt } = require('./fixtures/certificates.cjs');
const { key, cert } = make('server');
const STRONG = 'ECDHE-ECDSA-AES256-GCM-SHA384', OTHER = 'ECDHE-ECDSA-AES128-GCM-SHA256';
const ways = {
  'no SNI context': [{}],
  SNICallback: [{ SNICallback: (name, done) => done(null, tls.createSecureContext({ key, cert })) }],
  addContext: [{}, (server) => server.addContext('localhost', { key, cert })],
};
(async () => {
  for (const [way, [options, prepare]] of Object.entries(ways)) {
    const check = async (label, server, client) =>
      console.log(`${way}, ${label}: ${await attempt({ key, cert, ...options, ...server }, { ca: cert, ...client }, prepare)}`);
    await check('allowed version', { minVersion: 'TLSv1.3' }, {});
    await check('version below minVersion', { minVersion: 'TLSv1.3' }, { maxVersion: 'TLSv1.2' });
    await check('listed cipher', { ciphers: STRONG }, { maxVersion: 'TLSv1.2', ciphers: STRONG });
    await check('unlisted cipher', { ciphers: STRONG }, { maxVersion: 'TLSv1.2', ciphers: OTHER });
  }
})();
