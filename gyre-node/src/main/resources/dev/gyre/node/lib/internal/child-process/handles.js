// Sockets and servers as descriptors that cross an IPC channel, under the names that Node gives their types.
const net = require('net');
const { borrowerOf, keyOf, noteBorrowed } = require('internal/child-process/lent-sockets');
const { codedError, notSupported } = require('internal/errors');
const { awaitBorrower } = require('internal/net/server');
const { ServerHandle } = require('internal/net/server-handle');

const BACKLOG = 511;

const datagrams = () => require('internal/dgram/socket');

function typeOf(handle) {
  if (handle instanceof net.Socket) return 'net.Socket';
  if (handle instanceof net.Server) return 'net.Server';
  if (handle instanceof ServerHandle) return 'net.Native';
  if (handle instanceof datagrams().Socket) return 'dgram.Socket';
  throw codedError(TypeError, 'ERR_INVALID_HANDLE_TYPE', 'This handle type cannot be sent');
}

/** From here on the socket's bytes belong to `peer`. */
function giveAway(socket, peer) {
  const { _handle: handle, _server: server } = socket;
  handle.readStop();
  socket.setTimeout(0);
  socket._handle = socket._server = null;
  const delivered = () => {
    handle.close();
    if (!server) return;
    server._connections--;
    const borrower = borrowerOf(server, peer);
    if (!server.listening) awaitBorrower(server, borrower);
  };
  return { fd: handle.fd, details: server && { key: keyOf(server) }, delivered };
}

/** Gives the descriptor, -1 if it is closed; what to send with it; and what to do once `peer` has it. */
function takeOut(handle, peer, { keepOpen }) {
  binding('Process').refuse?.('a socket or server sent to another process');
  switch (typeOf(handle)) {
    case 'net.Native':
      return { fd: handle.fd };
    case 'dgram.Socket':
      return { fd: datagrams().descriptorOf(handle), details: { dgramType: handle.type } };
    default:
      if (handle instanceof net.Socket && handle._handle && !keepOpen) return giveAway(handle, peer);
      return { fd: handle._handle?.fd ?? -1 };
  }
}

function bringIn({ type, key, dgramType }, fd, peer) {
  if (type === 'net.Server') return new net.Server().listen({ fd });
  if (type === 'net.Native') return new ServerHandle({ fd, backlog: BACKLOG });
  if (type === 'dgram.Socket') return new (datagrams().Socket)(dgramType).bind({ fd });
  if (type !== 'net.Socket') throw notSupported(`Receiving a ${type}`);
  const socket = new net.Socket({ fd });
  if (key !== undefined) noteBorrowed(peer, key, socket);
  return socket;
}

module.exports = { bringIn, takeOut, typeOf };
