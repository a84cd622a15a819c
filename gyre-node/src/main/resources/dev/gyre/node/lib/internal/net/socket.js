// net.Socket: a Duplex over a handle. Connecting is in connect.js, and the getters in socket-state.js.
const { Duplex } = require('stream');
const { codedError, invalidArgValue } = require('internal/errors');
const { validateFunction, validateInt32, validateNumber } = require('internal/validators');
const { normalizeArguments, validateBlockList } = require('internal/net/arguments');
const { IdleTimer, toTimeout } = require('internal/net/idle-timer');
const { defineSocketState } = require('internal/net/socket-state');
const { StreamHandle } = require('internal/net/stream-handle');

const kState = Symbol('kState');
const errors = () => require('internal/net/errors');

/** What a socket remembers that is none of its user's business. */
class SocketState {
  idleTimer = null;
  // Kept from the handle when it closes.
  bytesRead = 0;
  bytesWritten = 0;
  sink = null;

  constructor(options) {
    this.noDelay = Boolean(options.noDelay);
    this.keepAlive = Boolean(options.keepAlive);
    this.keepAliveSeconds = toSeconds(Math.max(options.keepAliveInitialDelay ?? 0, 0));
  }
}

const toSeconds = (milliseconds) => (milliseconds / 1000) | 0;

function validateOptions(options) {
  for (const name of ['objectMode', 'readableObjectMode', 'writableObjectMode']) {
    if (options[name]) throw invalidArgValue(`options.${name}`, options[name], 'is not supported');
  }
  if (options.keepAliveInitialDelay !== undefined) {
    validateNumber(options.keepAliveInitialDelay, 'options.keepAliveInitialDelay');
  }
  if (options.blockList) validateBlockList(options.blockList, 'options.blockList');
}

function Socket(given) {
  if (!(this instanceof Socket)) return new Socket(given);
  const options = typeof given === 'number' ? { fd: given } : (given ?? {});
  validateOptions(options);

  this.connecting = false;
  this._hadError = false;
  this._handle = null;
  this._parent = null;
  this._host = null;
  this._sockname = null;
  this._peername = null;
  this._pendingData = null;
  this._pendingEncoding = '';
  this.server = null;
  this._server = null;
  this[kState] = new SocketState(options);
  if (options.blockList) this.blockList = options.blockList;
  if (options.onread) this[kState].sink = require('internal/net/read-sink').ReadSink.from(this, options.onread);

  // 'close' waits for the handle, so the stream must not emit it.
  const allowHalfOpen = Boolean(options.allowHalfOpen);
  Duplex.call(this, { ...options, allowHalfOpen, emitClose: false, autoDestroy: true, decodeStrings: false });
  this.on('end', refuseLateWrites);

  if (options.handle) {
    attachHandle(this, options.handle);
  } else if (options.fd !== undefined) {
    validateInt32(options.fd, 'fd', 0);
    attachHandle(this, StreamHandle.fromDescriptor(options.fd));
  }
  if (this._handle && options.readable !== false) {
    if (options.pauseOnCreate) this.readableFlowing = false;
    else if (!options.manualStart) this.read(0);
  }
}
Object.setPrototypeOf(Socket.prototype, Duplex.prototype);
Object.setPrototypeOf(Socket, Duplex);

function attachHandle(socket, handle) {
  const { sink } = socket[kState];
  socket._handle = handle;
  socket._sockname = null;
  socket._peername = null;
  handle.onread = (chunk) => {
    socket._unrefTimer();
    if (sink !== null) sink.deliver(chunk);
    else if (!socket.push(chunk)) handle.readStop();
  };
  handle.onend = (error) => {
    if (error) {
      socket.destroy(errors().socketError(error, 'read'));
    } else {
      socket.push(null);
      socket.read(0); // Lets 'end' come although nobody is reading.
    }
  };
}

function refuseLateWrites() {
  if (!this.allowHalfOpen) this.write = writeAfterPeerEnded;
}

function writeAfterPeerEnded(chunk, encoding, callback) {
  if (!this.writableEnded) return Duplex.prototype.write.call(this, chunk, encoding, callback);
  const error = Object.assign(new Error('This socket has been ended by the other party'), { code: 'EPIPE' });
  const done = typeof encoding === 'function' ? encoding : callback;
  if (typeof done === 'function') process.nextTick(done, error);
  this.destroy(error);
  return false;
}

function startReading(socket) {
  try {
    if (!socket._handle.reading) socket._handle.readStart();
  } catch (error) {
    socket.destroy(errors().socketError(error, 'read'));
  }
}

/** Sends one chunk, or with a null `encoding` the entries of a writev. */
function send(socket, data, encoding, callback) {
  const handle = socket._handle;
  if (socket.connecting) return sendOnceConnected(socket, data, encoding, callback);
  if (!handle) return callback(errors().socketClosed());
  socket._unrefTimer();
  const done = (error) => {
    if (socket.destroyed) return callback(null);
    socket._unrefTimer();
    callback(error ? errors().socketError(error, 'write') : null);
  };
  let finished;
  try {
    finished = encoding === null ? handle.writev(data, done) : handle.write(data, encoding, done);
  } catch (error) {
    if (error instanceof TypeError) throw error;
    return callback(errors().socketError(error, 'write'));
  }
  if (finished) callback();
  else socket[kState].idleTimer?.writeQueued();
}

function sendOnceConnected(socket, data, encoding, callback) {
  const fail = () => {
    const message = 'Socket closed before the connection was established';
    callback(codedError(Error, 'ERR_SOCKET_CLOSED_BEFORE_CONNECTION', message));
  };
  socket._pendingData = data;
  socket._pendingEncoding = encoding;
  socket.once('close', fail).once('connect', () => {
    socket.off('close', fail);
    socket._pendingData = null;
    socket._pendingEncoding = '';
    send(socket, data, encoding, callback);
  });
}

function closeHandle(socket, hadError) {
  const handle = socket._handle;
  const state = socket[kState];
  state.bytesRead = handle.bytesRead;
  state.bytesWritten = handle.bytesWritten;
  socket._handle = null;
  socket._sockname = null;
  const closed = () => socket.emit('close', hadError);
  if (socket.resetAndClosing) handle.reset(closed);
  else handle.close(closed);
  socket.resetAndClosing &&= false;
}

Object.assign(Socket.prototype, {
  connect(...args) {
    const [options, callback] = normalizeArguments(args);
    require('internal/net/connect').connect(this, options, callback);
    return this;
  },

  _read(size) {
    if (this.connecting || !this._handle) this.once('connect', () => this._read(size));
    else if (this[kState].sink === null) startReading(this);
    else this[kState].sink.wanted();
  },

  pause() {
    this[kState].sink?.pause();
    return Duplex.prototype.pause.call(this);
  },

  resume() {
    this[kState].sink?.resume();
    return Duplex.prototype.resume.call(this);
  },

  _write(chunk, encoding, callback) {
    send(this, chunk, encoding ?? 'utf8', callback);
  },

  _writev(entries, callback) {
    send(this, entries, null, callback);
  },

  _final(callback) {
    if (this.connecting) return this.once('connect', () => this._final(callback));
    if (!this._handle) return callback();
    // A peer that is gone already makes this fail, which the reading side reports.
    this._handle.shutdown(() => callback());
  },

  _destroy(error, callback) {
    this.connecting = false;
    for (let socket = this; socket; socket = socket._parent) socket[kState].idleTimer?.cancel();
    if (this._handle) {
      closeHandle(this, Boolean(error));
      callback(error);
    } else {
      callback(error);
      process.nextTick(() => this.emit('close', Boolean(error)));
    }
    if (this._server) {
      this._server._connections--;
      this._server._emitCloseIfDrained?.();
    }
  },

  destroySoon() {
    if (this.writable) this.end();
    if (this.writableFinished) this.destroy();
    else this.once('finish', this.destroy);
  },

  resetAndDestroy() {
    if (!this._handle) return this.destroy(errors().socketClosed());
    if (this._handle.isPipe || typeof this._handle.reset !== 'function') {
      throw codedError(TypeError, 'ERR_INVALID_HANDLE_TYPE', 'This handle type cannot be sent');
    }
    if (this.connecting) return this.once('connect', () => this.resetAndDestroy());
    this.resetAndClosing = true;
    return this.destroy();
  },

  setTimeout(milliseconds, callback) {
    if (this.destroyed) return this;
    this.timeout = milliseconds;
    const timeout = toTimeout(milliseconds);
    if (callback !== undefined) validateFunction(callback, 'callback');
    const state = this[kState];
    state.idleTimer?.cancel();
    state.idleTimer = timeout === 0 ? null : new IdleTimer(this, timeout);
    if (callback === undefined) return this;
    return timeout === 0 ? this.removeListener('timeout', callback) : this.once('timeout', callback);
  },

  _onTimeout() {
    this.emit('timeout');
  },

  /** Notes activity. Node's name, which packages call. */
  _unrefTimer() {
    for (let socket = this; socket; socket = socket._parent) socket[kState].idleTimer?.restart();
  },

  setNoDelay(noDelay = true) {
    const state = this[kState];
    if (state.noDelay !== Boolean(noDelay)) {
      state.noDelay = Boolean(noDelay);
      this._handle?.setNoDelay?.(state.noDelay);
    }
    return this;
  },

  setKeepAlive(enable, initialDelay) {
    const state = this[kState];
    const seconds = toSeconds(initialDelay);
    if (state.keepAlive !== Boolean(enable) || (enable && state.keepAliveSeconds !== seconds)) {
      state.keepAlive = Boolean(enable);
      state.keepAliveSeconds = seconds;
      this._handle?.setKeepAlive?.(state.keepAlive, seconds);
    }
    return this;
  },

  ref() {
    if (this._handle) this._handle.ref?.();
    else this.once('connect', this.ref);
    return this;
  },

  unref() {
    if (this._handle) this._handle.unref?.();
    else this.once('connect', this.unref);
    return this;
  },
});
defineSocketState(Socket.prototype, kState);

module.exports = { Socket, attachHandle, kState, startReading };
