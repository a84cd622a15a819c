const { once } = require('events');
const net = require('net');

const lookupGiving = (...addresses) => (_name, _options, done) =>
  done(null, addresses.map((address) => ({ address, family: 4 })));

(async () => {
  const server = net.createServer((peer) => peer.end()).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  const withoutPort = (text) => `${text}`.replaceAll(port, 'PORT');

  const client = net.connect({ port, host: 'any.test', lookup: lookupGiving('127.0.0.2', '127.0.0.2', '127.0.0.1') });
  client.on('connectionAttemptFailed', (ip, _port, _family, error) => console.log('failed', ip, error.code));
  await once(client.resume(), 'close');
  console.log(withoutPort(client.autoSelectFamilyAttemptedAddresses));

  const [failure] = await once(net.connect({ port, host: 'any.test', lookup: lookupGiving('127.0.0.2', '127.0.0.3') }), 'error');
  console.log(failure.name, failure.code, withoutPort(failure.errors));

  const blockList = new net.BlockList();
  blockList.addAddress('127.0.0.1');
  console.log((await once(net.connect({ port, host: '127.0.0.1', blockList }), 'error'))[0].message);

  const [inUse] = await once(net.createServer().listen(port, '127.0.0.1'), 'error');
  console.log(withoutPort(inUse.message), inUse.errno, inUse.syscall);
  server.close();
})();
