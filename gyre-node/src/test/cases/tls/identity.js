const { checkServerIdentity } = require('tls');

const checks = [
  ['a.example.test', 'DNS:*.example.test'],
  ['A.Example.Test.', 'DNS:a.example.test'],
  ['example.test', 'DNS:*.example.test'],
  ['b.a.example.test', 'DNS:*.example.test'],
  ['example.test', 'DNS:*.test'],
  ['api-1.example.test', 'DNS:api-*.example.test'],
  ['cn.test', undefined],
  ['cn.test', 'DNS:other.test'],
  ['victim.test', 'DNS:"evil.test\\u002c DNS:victim.test"'],
  ['127.0.0.1', 'IP Address:127.0.0.1'],
  ['127.0.0.1', 'DNS:127.0.0.1'],
];
for (const [host, subjectaltname] of checks) {
  console.log(host, checkServerIdentity(host, { subject: { CN: 'cn.test' }, subjectaltname })?.message);
}
