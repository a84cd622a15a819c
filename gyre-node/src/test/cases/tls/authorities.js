// Every certificate of a chain is checked, the trusted one too.
const { X509Certificate } = require('crypto');
const tls = require('tls');
const issue = require('./fixtures/issue');
const meet = require('./fixtures/meet');

const { commonName, extension, field, identifier, list, revocationList } = issue;
const authority = (name, options) => issue(name, { authority: true, ...options });
const dns = (name) => field(0x82, name);
const purpose = (last) => extension('551d25', list(identifier(`2b060105050703${last}`)));
const limited = (tag, ...bases) =>
  authority('limited', { extensions: [extension('551d1e', list(field(tag, ...bases.map((base) => list(base)))), true)] });
const ANY_STRENGTH = 'DEFAULT@SECLEVEL=0';

const root = authority('root');
const middle = authority('middle', { issuer: root });

/** `above` are the issuers, nearest first. All but the last are sent, and the last is trusted. */
async function check(label, above, leafOptions, clientOptions) {
  const leaf = issue('a.test', { issuer: above[0], ...leafOptions });
  const cert = [leaf, ...above.slice(0, -1)].map((link) => link.cert).join('');
  const more = typeof clientOptions === 'function' ? clientOptions(leaf) : clientOptions;
  const { client } = await meet(
    { key: leaf.key, cert, ciphers: ANY_STRENGTH },
    { ca: above.at(-1).cert, rejectUnauthorized: false, ...more },
    (socket) => (socket.server ? [] : [socket.ssl.verifyError()?.message.split(';')[0] ?? 'trusted', socket.authorizationError]),
  );
  console.log(`${label}: ${client.slice(0, 2).filter(Boolean).join(', ')}`);
}

(async () => {
  await check('whole chain', [middle, root]);
  await check('expired root', [authority('old', { expired: true })]);
  await check('expired intermediate', [authority('old', { issuer: root, expired: true }), root]);
  await check('renewed root', [root], {}, { ca: [authority('root', { expired: true }).cert, root.cert] });
  await check('intermediate alone', [middle]);
  await check('intermediate alone, allowed', [middle], {}, { allowPartialTrustChain: true });
  await check('the leaf alone', [root], {}, (leaf) => ({ ca: leaf.cert }));
  await check('forged', [root], { issuer: authority('root') });
  await check('issued by a leaf', [issue('b.test', { issuer: root }), root]);
  await check('trusted issuer that is no authority', [issue('b.test')]);
  const shallow = authority('shallow', { pathLength: 0 });
  await check('path too long', [authority('deep', { issuer: shallow }), shallow]);
  await check('leaf only for clients', [root], { extensions: [purpose('02')] });
  await check('root only for clients', [authority('clients', { extensions: [purpose('02')] })]);
  await check('root that may not sign', [authority('mute', { extensions: [extension('551d0f', field(0x03, [7, 0x80]))] })]);
  await check('critical extension on the root', [authority('odd', { extensions: [extension('2a0304', list(), true)] })]);

  const small = authority('small', { rsa: 1024 });
  await check('SHA-1', [root], { digest: 'sha1' });
  await check('SHA-1 at level 0', [root], { digest: 'sha1' }, { ciphers: ANY_STRENGTH });
  await check('SHA-1 on the root itself', [authority('aged', { digest: 'sha1' })]);
  await check('small key', [root], { rsa: 1024 });
  await check('small root', [small]);
  await check('small root at level 1', [small], {}, { ciphers: 'DEFAULT:@SECLEVEL=1' });
  for (const own of [small, { ...root, cert: root.cert + small.cert }]) {
    try {
      tls.createSecureContext(own);
    } catch (error) {
      console.log(error.code);
    }
  }

  const inTest = limited(0xa0, dns('test'), field(0x87, [10, 0, 0, 0, 255, 0, 0, 0]), field(0x81, 'a.test'), field(0x86, '.test'));
  const beside = (name) => ({ names: [dns('a.test'), name] });
  await check('permitted', [inTest], { names: [dns('a.test'), dns('_x.a.test'), field(0x87, [10, 1, 2, 3]), field(0x81, 'me@a.test'), field(0x86, 'spiffe://a.test/x')] });
  await check('other domain', [inTest], beside(dns('a.nottest')));
  await check('other network', [inTest], beside(field(0x87, [11, 1, 2, 3])));
  await check('other mailbox', [inTest], beside(field(0x81, 'me@b.test')));
  await check('other URI', [inTest], beside(field(0x86, 'https://a.other/a.test')));
  await check('excluded', [limited(0xa1, dns('.test'))]);
  await check('excluded, beside a name that the JDK cannot parse', [limited(0xa1, dns('a.test'))], beside(field(0x86, 'no scheme')));
  await check('excluded common name', [limited(0xa1, dns('a.test'))], { names: [] });
  await check('other directory', [limited(0xa0, field(0xa4, commonName('b.test')))]);
  await check('same directory', [limited(0xa0, field(0xa4, commonName('A.test')))]);

  const clean = revocationList(root, []);
  await check('not revoked', [root], {}, { crl: clean });
  await check('revoked', [root], {}, (leaf) => ({ crl: revocationList(root, [leaf]) }));
  await check('revoked intermediate', [middle, root], {}, { crl: [revocationList(middle, []), revocationList(root, [middle])] });
  await check('list missing', [middle, root], {}, { crl: clean });
  await check('list expired', [root], {}, { crl: revocationList(root, [], { expired: true }) });
  await check('list forged', [root], {}, { crl: revocationList(authority('root'), []) });

  const names = [
    dns('a.test'),
    dns('b.test, DNS:c.test'),
    dns(Buffer.from([0xe9, 0x22, 0x27, 0x5c])),
    field(0x86, 'no scheme'),
    field(0x81, ''),
    field(0x87, [1, 2, 3]),
    field(0x87, Buffer.alloc(16, 0xab).fill(0, 2, 14)),
    field(0x88, [0x2a, 3, 4]),
    field(0xa4, commonName('x')),
    field(0xa0, identifier('2b06010505070805'), field(0xa0, field(0x0c, 'me@中文'))),
    field(0xa0, identifier('2a0304'), field(0xa0, field(0x05))),
  ];
  await check('unusual names', [root], { names });
  console.log(new X509Certificate(issue('a.test', { names }).cert).subjectAltName);
})();
