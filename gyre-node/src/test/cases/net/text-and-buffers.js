const net = require('net');

const server = net.createServer((peer) => {
  peer.write('é\ud800');
  peer.cork();
  peer.write('é€', 'latin1');
  peer.write('00ff', 'hex');
  peer.write('a', 'utf16le');
  peer.end(new Uint8Array([1, 2, 3]).subarray(1));
  console.log(peer.bytesWritten);
  server.close();
});

// A small buffer of our own, and a pause after each piece.
server.listen(0, '127.0.0.1', () => {
  let received = '';
  const callback = (length, buffer) => {
    received += buffer.toString('hex', 0, length);
    setImmediate(() => client.resume());
    return false;
  };
  const client = net.connect({ ...server.address(), host: '127.0.0.1', onread: { buffer: Buffer.alloc(3), callback } });
  client.on('close', () => console.log(received, client.bytesRead));
});
