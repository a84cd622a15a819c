// The other certificates in a PFX archive are trusted, beside `ca`.
const { make, attempt, openssl, write } = require('./fixtures/certificates.cjs');

const [ours, theirs, other] = ['ours', 'theirs', 'other'].map((name) => make(name, { authority: true }));
const middle = make('middle', { authority: true, issuer: ours });
const server = make('server', { issuer: middle });
write('more.pem', theirs.cert + middle.cert);

function archive(passphrase, ...more) {
  openssl('pkcs12', '-export', ...more, '-in', 'server.crt', '-inkey', 'server.key', '-certfile', 'more.pem', '-passout', `pass:${passphrase}`, '-out', 'all.pfx');
  return { pfx: Buffer.from(openssl('base64', '-in', 'all.pfx'), 'base64'), passphrase };
}

(async () => {
  const [member, stranger] = [theirs, other].map((issuer) => ({ ...make('client', { issuer }), ca: ours.cert }));
  const asking = { ...archive('secret'), requestCert: true };
  console.log('issued by one in the archive:', await attempt(asking, member));
  console.log('issued by another:', await attempt(asking, stranger));
  console.log('issued by one in the archive, with a ca:', await attempt({ ...asking, ca: other.cert }, member));
  console.log('as a client, with no passphrase:', await attempt(member, archive('')));
  const older = ['-certpbe', 'PBE-SHA1-3DES', '-keypbe', 'PBE-SHA1-3DES', '-macalg', 'sha1'];
  console.log('in the older encryption:', await attempt(member, archive('', ...older)));
  console.log('the same certificate without the archive:', await attempt(member, server));
})();
