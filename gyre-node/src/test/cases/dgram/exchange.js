const dgram = require('dgram');
const { once } = require('events');

(async () => {
  const server = dgram.createSocket('udp4', (message, { port, address }) => server.send([message, '!'], port, address));
  await once(server.bind(0, '127.0.0.1'), 'listening');
  const { port } = server.address();

  const client = dgram.createSocket('udp4').bind(0, '127.0.0.1');
  client.send('a zoë b', 2, 4, port, '127.0.0.1', (error, bytes) => console.log('sent', error, bytes));
  const [reply, sender] = await once(client, 'message');
  console.log(`${reply}`, { ...sender, port: sender.port === port });

  client.connect(port);
  await once(client, 'connect');
  client.send(Buffer.alloc(0));
  console.log(`${(await once(client, 'message'))[0]}`, client.remoteAddress().address);
  console.log((await new Promise((resolve) => client.send(Buffer.alloc(70000), resolve))).code);

  const rival = dgram.createSocket('udp4').bind(port, '127.0.0.1');
  console.log((await once(rival, 'error'))[0].message.replace(port, 'PORT'));
  for (const socket of [server, client, rival]) socket.close();
  try {
    client.send('late');
  } catch (error) {
    console.log(error.code);
  }
})();
