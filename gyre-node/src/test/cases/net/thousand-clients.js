// No client sends until all are connected, so the server holds every one of them at once.
const net = require('net');

const CLIENTS = 1000;
const clients = [];
let intact = 0;

const server = net.createServer((peer) => {
  peer.on('data', (data) => peer.write(data));
  if (clients.length < CLIENTS) return connectAnother();
  server.getConnections((error, count) => console.log('held', count));
  server.close();
  clients.forEach(talk);
});

function connectAnother() {
  clients.push(net.connect(server.address().port, '127.0.0.1'));
}

function talk(client, index) {
  const sent = `${index}:é `.repeat(index + 1);
  let received = '';
  client.setEncoding('utf8').on('data', (text) => (received += text));
  client.on('end', () => (intact += received === sent)).end(sent);
}

server.listen(0, '127.0.0.1', connectAnother);
process.on('exit', () => console.log('intact', intact));
