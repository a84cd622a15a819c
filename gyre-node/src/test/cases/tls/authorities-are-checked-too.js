// A chain is refused when its `ca` has expired, is only an intermediate without its root, or may not vouch for the leaf's name.
const { make, attempt } = require('./fixtures/certificates.cjs');
const root = make('root', { authority: true });
const expired = make('expired', { authority: true, expired: true });
const middle = make('middle', { authority: true, issuer: root });
const limited = make('limited', { authority: true, extensions: ['nameConstraints=critical,permitted;DNS:inside.test'] });

async function check(label, issuer, trusted, host = 'localhost') {
  const leaf = make('leaf', { issuer, host }), own = make('own', { host });
  const ca = trusted.map((authority) => authority.cert);
  const asServer = await attempt(leaf, { ca, servername: host });
  const asClient = await attempt({ ...own, ca, requestCert: true }, { ...leaf, ca: own.cert, servername: host });
  console.log(`${label}: server ${asServer}, client ${asClient}`);
}
(async () => {
  await check('good root', root, [root]);
  await check('expired root', expired, [expired]);
  await check('intermediate with its root', middle, [middle, root]);
  await check('intermediate without its root', middle, [middle]);
  await check('inside the name constraints', limited, [limited], 'www.inside.test');
  await check('outside the name constraints', limited, [limited], 'www.outside.test');
})();
