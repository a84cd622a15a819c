// Sockets and servers as descriptors that cross an IPC channel, under the names that Node gives their types.
const net = require('net');
const { codedError, notSupported } = require('internal/errors');
const { ServerHandle } = require('internal/net/server-handle');

const BACKLOG = 511;

function typeOf(handle) {
  if (handle instanceof net.Socket) return 'net.Socket';
  if (handle instanceof net.Server) return 'net.Server';
  if (handle instanceof ServerHandle) return 'net.Native';
  if (require.isLoaded('dgram') && handle instanceof require('dgram').Socket)
    throw notSupported('Sending a UDP socket');
  throw codedError(TypeError, 'ERR_INVALID_HANDLE_TYPE', 'This handle type cannot be sent');
}

/** Gives the descriptor, -1 if it is closed, and what to do once the other process has it. */
function takeOut(handle, { keepOpen }) {
  const inner = handle instanceof ServerHandle ? handle : handle._handle;
  if (!(handle instanceof net.Socket) || !inner || keepOpen) return { fd: inner?.fd ?? -1 };
  // From here on the bytes belong to the other process.
  inner.readStop();
  handle.setTimeout(0);
  handle._handle = null;
  const server = handle._server;
  const delivered = () => {
    inner.close();
    if (!server) return;
    handle._server = null;
    server._connections--;
    server._emitCloseIfDrained();
  };
  return { fd: inner.fd, delivered };
}

function bringIn(type, fd) {
  if (type === 'net.Socket') return new net.Socket({ fd });
  if (type === 'net.Server') return new net.Server().listen({ fd });
  if (type === 'net.Native') return new ServerHandle({ fd, backlog: BACKLOG });
  throw notSupported(`Receiving a ${type}`);
}

module.exports = { bringIn, takeOut, typeOf };
