const { X509Certificate, generateKeyPairSync } = require('crypto');

const pem = require('fs').readFileSync(`${__dirname}/fixtures/certificate.pem`, 'utf8');
const certificate = new X509Certificate(pem);
for (const name of ['subject', 'subjectAltName', 'validTo', 'validFromDate', 'serialNumber', 'keyUsage', 'ca']) {
  console.log(name, certificate[name]);
}
const { subject, bits, nistCurve, pubkey, fingerprint256 } = certificate.toLegacyObject();
console.log(subject, bits, nistCurve, pubkey, fingerprint256);
console.log(['EXAMPLE.test', 'x.a.example.test', 'y.x.a.example.test', 'b.test'].map((host) => certificate.checkHost(host)));
console.log(certificate.checkIP('::1'), certificate.checkIP('127.0.0.2'), certificate.checkEmail('b@example.test'));
console.log(`${new X509Certificate(certificate.raw)}` === pem, certificate.checkIssued(certificate));
const stranger = generateKeyPairSync('ec', { namedCurve: 'P-256' });
console.log(certificate.verify(certificate.publicKey), certificate.verify(stranger.publicKey));
console.log(certificate.checkPrivateKey(stranger.privateKey));
