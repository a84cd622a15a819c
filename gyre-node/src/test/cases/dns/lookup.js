const dns = require('dns');
const { promisify } = require('util');

for (const call of [
  () => dns.lookup(1, () => {}),
  () => dns.lookup('localhost', 5, () => {}),
  () => dns.lookup('localhost', { hints: 1000 }, () => {}),
  () => dns.promises.lookup('localhost', { order: 'any' }),
  () => dns.lookupService('localhost', 1, () => {}),
  () => dns.setDefaultResultOrder('any'),
]) {
  try {
    call();
  } catch (error) {
    console.log(error.code, error.message);
  }
}

dns.lookup('::1', (...results) => console.log('numeric, on a tick', results));
Promise.resolve().then(() => console.log('microtask'));

(async () => {
  console.log(await dns.promises.lookup('localhost', { family: 4 }));
  console.log(await promisify(dns.lookup)('127.0.0.1'));
  dns.setDefaultResultOrder('ipv4first');
  console.log(dns.promises.getDefaultResultOrder(), (await dns.promises.lookup('localhost', { all: true }))[0]);
  console.log((await dns.promises.lookupService('127.0.0.1', 65000)).service);
})();
