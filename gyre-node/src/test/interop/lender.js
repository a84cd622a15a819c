// Sends a connection to a child that the given program runs, and says what its server then knows.
const { fork } = require('node:child_process');
const { once } = require('node:events');
const net = require('node:net');
const { text } = require('node:stream/consumers');
const { promisify } = require('node:util');

async function main() {
  const child = fork(require.resolve('./borrower.js'), { execPath: process.argv[2] });
  const server = net.createServer((socket) => child.send('keep', socket));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const reply = text(net.connect(server.address().port, '127.0.0.1'));
  await once(child, 'message');
  console.log('connections', await promisify(server.getConnections).call(server));

  let isEnding = false;
  const closed = once(server.close(), 'close').then(() => console.log('close waited', isEnding));
  await promisify(server.getConnections).call(server);
  isEnding = true;
  child.send('goodbye');
  await closed;
  console.log(await reply);
  child.disconnect();
}

main();
