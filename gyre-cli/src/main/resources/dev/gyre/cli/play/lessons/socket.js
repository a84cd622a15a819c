const net = require('net');

const server = net.createServer((socket) => socket.end('!'));
server.listen(0, '127.0.0.1', function onListening() {
  console.log('listening');
  const client = net.connect(server.address().port, '127.0.0.1');
  client.on('data', (data) => console.log(`got ${data}`));
  client.on('close', function onClose() {
    console.log('socket closed');
    server.close(() => console.log('server closed'));
  });
});
