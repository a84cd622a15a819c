// What a Socket tells about itself: its addresses, its counters and how far it is open.
const { Buffer } = require('buffer');

const byteLength = ({ chunk, encoding }) =>
  typeof chunk === 'string' ? Buffer.byteLength(chunk, encoding) : chunk.byteLength;

function unsentBytes(socket) {
  const pending = socket._pendingData ?? [];
  const entries = Array.isArray(pending) ? pending : [{ chunk: pending, encoding: socket._pendingEncoding }];
  return [...entries, ...socket.writableBuffer].reduce((sum, entry) => sum + byteLength(entry), 0);
}

function defineSocketState(prototype, kState) {
  const members = {
    address() {
      return this._getsockname();
    },

    _getsockname() {
      return (this._sockname ??= this._handle?.localAddress?.()) ?? {};
    },

    // Once asked for, the peer is remembered past the close.
    _getpeername() {
      if (!this.connecting) this._peername ??= this._handle?.remoteAddress?.();
      return this._peername ?? {};
    },

    get localAddress() {
      return this._getsockname().address;
    },

    get localFamily() {
      return this._getsockname().family;
    },

    get localPort() {
      return this._getsockname().port;
    },

    get remoteAddress() {
      return this._getpeername().address;
    },

    get remoteFamily() {
      return this._getpeername().family;
    },

    get remotePort() {
      return this._getpeername().port;
    },

    get _connecting() {
      return this.connecting;
    },

    get pending() {
      return !this._handle || this.connecting;
    },

    get readyState() {
      if (this.connecting) return 'opening';
      if (this.readable) return this.writable ? 'open' : 'readOnly';
      return this.writable ? 'writeOnly' : 'closed';
    },

    get bufferSize() {
      return this._handle ? this.writableLength : undefined;
    },

    get bytesRead() {
      return this._handle ? this._handle.bytesRead : this[kState]?.bytesRead;
    },

    get _bytesDispatched() {
      return this._handle ? this._handle.bytesWritten : this[kState]?.bytesWritten;
    },

    get bytesWritten() {
      return this[kState] && this._bytesDispatched + unsentBytes(this);
    },
  };
  Object.defineProperties(prototype, Object.getOwnPropertyDescriptors(members));
}

module.exports = { defineSocketState };
