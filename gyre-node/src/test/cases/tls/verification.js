const issue = require('./fixtures/issue');
const meet = require('./fixtures/meet');

const root = issue('root', { authority: true });
const middle = issue('middle', { authority: true, issuer: root });
const leaf = issue('a.test', { issuer: middle, keyType: 'sec1' });
const chained = { key: leaf.key, cert: leaf.cert + middle.cert };
const alone = issue('a.test');
const expired = issue('a.test', { expired: true });
const impostor = issue('a.test', { issuer: issue('root', { authority: true }) });
const ca = root.cert;

function chainOf(socket) {
  const names = [];
  for (let link = socket.getPeerCertificate(true); link?.subject && !names.includes(link.subject.CN); ) {
    names.push(link.subject.CN);
    link = link.issuerCertificate;
  }
  return [socket.authorized, names.join(' < ')];
}

(async () => {
  const outcomes = {
    trusted: [chained, { ca }, chainOf],
    'intermediate given as ca': [{ ...leaf, ca: middle.cert }, { ca }],
    'CRLF and a BOM': [chained, { ca: Buffer.from(`\ufeff${ca.replaceAll('\n', '\r\n')}`) }],
    'unknown root': [chained, {}],
    'unknown root, sent': [{ ...chained, cert: chained.cert + ca }, {}],
    'missing intermediate': [leaf, { ca }],
    'self-signed': [alone, {}],
    'self-signed, trusted': [alone, { ca: alone.cert }],
    expired: [expired, { ca: expired.cert }],
    'wrong name': [chained, { ca, servername: 'b.test' }],
    'by address': [chained, { ca, servername: '' }],
    'own check': [chained, { ca, servername: 'b.test', checkServerIdentity: () => undefined }],
    'told not to reject': [alone, { rejectUnauthorized: false }, (socket) => [socket.authorizationError]],
    'undefined does not mean no': [alone, { rejectUnauthorized: undefined }],
  };
  for (const [label, settings] of Object.entries(outcomes)) console.log(label, (await meet(...settings)).client);
  console.log('greeted by an impostor', (await meet(impostor, { ca })).client.includes('hello'));

  const asking = { ...chained, ca, requestCert: true };
  const client = issue('client', { issuer: root, rsa: true, keyType: 'pkcs1' });
  console.log((await meet(asking, { ...client, ca }, chainOf)).server);
  console.log((await meet(asking, { ca })).server);
  console.log((await meet(asking, { ...alone, ca })).client.includes('hello'));
  const lenient = { ...asking, rejectUnauthorized: false };
  console.log((await meet(lenient, { ...alone, ca }, (socket) => [socket.authorized, socket.authorizationError])).server);
})();
