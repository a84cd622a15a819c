// Connections and data arrive in poll; a socket's 'close' has a phase of its own.
const net = require('net');

const server = net.createServer((socket) => socket.end('hello'));
server.listen(0, '127.0.0.1', function onListening() {
  const client = net.connect(server.address().port, '127.0.0.1');
  client.on('data', (data) => console.log(`got ${data}`));
  client.on('close', function onClose() {
    console.log('closed');
    server.close();
  });
});
