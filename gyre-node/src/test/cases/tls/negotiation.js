const tls = require('tls');
const issue = require('./fixtures/issue');
const meet = require('./fixtures/meet');

const [a, b] = [issue('a.test'), issue('b.test')];
const ca = [a.cert, b.cert];
const protocolOf = (socket) => [socket.alpnProtocol];
const nameOf = (socket) => [socket.servername, socket.getPeerCertificate().subject?.CN];

(async () => {
  const speaking = { ...a, ALPNProtocols: ['h2', 'http/1.1'] };
  console.log(await meet(speaking, { ca, ALPNProtocols: ['http/1.1', 'h2'] }, protocolOf));
  console.log(await meet(speaking, { ca }, protocolOf));
  console.log(await meet(speaking, { ca, ALPNProtocols: ['smtp'] }));
  const choosing = { ...a, ALPNCallback: ({ protocols }) => protocols.at(-1) };
  console.log(await meet(choosing, { ca, ALPNProtocols: ['x', 'y'] }, protocolOf));

  const SNICallback = (name, done) => setImmediate(done, null, name === 'b.test' ? tls.createSecureContext(b) : null);
  for (const servername of ['a.test', 'b.test']) console.log(await meet({ ...a, SNICallback }, { ca, servername }, nameOf));

  const ciphers = 'ECDHE-ECDSA-AES128-GCM-SHA256';
  console.log(await meet(a, { ca, ciphers, maxVersion: 'TLSv1.2' }, (socket) => [socket.getProtocol(), socket.getCipher().name]));
  console.log(await meet({ ...a, minVersion: 'TLSv1.3' }, { ca, maxVersion: 'TLSv1.2' }));

  for (const options of [{ key: a.key, cert: b.cert }, { minVersion: 'TLSv9' }, { ciphers: 'NO-SUCH' }]) {
    try {
      tls.createSecureContext(options);
    } catch (error) {
      console.log(error.code);
    }
  }
})();
