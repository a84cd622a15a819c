// dgram.Socket. Its socket options are in options.js.
const { Buffer } = require('buffer');
const EventEmitter = require('events');
const { captureContext, runInContext } = require('internal/async-context');
const { codedError } = require('internal/errors');
const {
  validateAbortSignal,
  validateFunction,
  validateInt32,
  validateNumber,
  validateString,
  validateUint32,
} = require('internal/validators');
const { alreadyConnected, readMessage } = require('internal/dgram/message');
const { defineOptions } = require('internal/dgram/options');
const { validateBlockList, validatePort } = require('internal/net/arguments');
const { addressBlocked, addressError, socketError, systemError } = require('internal/net/errors');
const { publish } = require('internal/net/observers');

const udp = binding('net.Udp');
const streams = binding('net.Stream');

const kState = Symbol('kState');
const FAMILIES = {
  __proto__: null,
  udp4: { number: 4, any: '0.0.0.0', loopback: '127.0.0.1' },
  udp6: { number: 6, any: '::', loopback: '::1' },
};

const isIPv6 = ({ family }) => family.number === 6;
const notConnected = () => codedError(Error, 'ERR_SOCKET_DGRAM_NOT_CONNECTED', 'Not connected');

function validateOptions(options) {
  if (options.lookup !== undefined) validateFunction(options.lookup, 'lookup');
  if (options.signal !== undefined) validateAbortSignal(options.signal, 'options.signal');
  for (const name of ['recvBufferSize', 'sendBufferSize']) {
    if (options[name]) validateUint32(options[name], `options.${name}`);
  }
  for (const name of ['receiveBlockList', 'sendBlockList']) {
    if (options[name]) validateBlockList(options[name], `options.${name}`);
  }
  if (!(options.type in FAMILIES)) {
    throw codedError(TypeError, 'ERR_SOCKET_BAD_TYPE', 'Bad socket type specified. Valid types are: udp4, udp6');
  }
}

function Socket(type, listener) {
  EventEmitter.call(this);
  const options = typeof type === 'object' && type !== null ? { ...type } : { type };
  validateOptions(options);
  this.type = options.type;
  this[kState] = {
    context: captureContext(),
    options,
    family: FAMILIES[options.type],
    /** The Java socket, from binding until closing. */
    native: null,
    closed: false,
    referenced: true,
    /** While binding: what waits for that. */
    binding: null,
    /** Null, 'connecting', or the peer's address. */
    peer: null,
  };
  if (typeof listener === 'function') this.on('message', listener);
  if (options.signal) closeOnAbort(this, options.signal);
  publish('udp.socket', { socket: this });
}
Object.setPrototypeOf(Socket.prototype, EventEmitter.prototype);
Object.setPrototypeOf(Socket, EventEmitter);

function closeOnAbort(socket, signal) {
  const close = () => socket[kState].closed || socket.close();
  if (signal.aborted) return close();
  const listening = EventEmitter.addAbortListener(signal, close);
  socket.once('close', () => listening[Symbol.dispose]());
}

function openState(socket) {
  if (socket[kState].closed) throw codedError(Error, 'ERR_SOCKET_DGRAM_NOT_RUNNING', 'Not running');
  return socket[kState];
}

function lookUp(state, host, callback) {
  const lookup = state.options.lookup ?? require('dns').lookup;
  lookup(host, state.family.number, (error, address) => state.closed || callback(error, address));
}

/** Runs `action` now if the socket is bound, and otherwise once it is, binding it to any port if need be. */
function whenBound(socket, action) {
  const state = socket[kState];
  if (state.native !== null) return action();
  if (state.binding === null) socket.bind(0);
  // A custom look-up may have answered at once.
  if (state.binding !== null) state.binding.actions.push(action);
  else if (state.native !== null) action();
}

function receive(socket, error, memory, sender) {
  if (error) return socket.emit('error', socketError(error, 'recvmsg'));
  if (socket[kState].options.receiveBlockList?.check(sender.address, sender.family)) return;
  sender.size = memory.byteLength;
  socket.emit('message', Buffer.from(memory), sender);
}

function startListening(socket) {
  const state = socket[kState];
  const { recvBufferSize, sendBufferSize } = state.options;
  runInContext(state.context, udp.receive, state.native, isIPv6(state), (error, memory, sender) =>
    receive(socket, error, memory, sender),
  );
  if (!state.referenced) socket.unref();
  if (recvBufferSize) socket.setRecvBufferSize(recvBufferSize);
  if (sendBufferSize) socket.setSendBufferSize(sendBufferSize);
  socket.emit('listening');
}

function adoptDescriptor(socket, fd, callback) {
  validateInt32(fd, 'fd');
  socket[kState].native = udp.open(fd);
  if (callback) socket.once('listening', callback);
  startListening(socket);
  return socket;
}

function finishBinding(socket, failure, address, port) {
  const state = socket[kState];
  const { callback, actions, closeRequested } = state.binding;
  const { reuseAddr, reusePort, ipv6Only } = state.options;
  state.binding = null;
  let error = failure;
  try {
    if (!error) state.native = udp.bind(isIPv6(state), address, port, reuseAddr, reusePort, ipv6Only);
  } catch (cause) {
    error = addressError(cause, 'bind', address, port);
  }
  if (error) {
    if (callback) socket.off('listening', callback);
    if (closeRequested) socket.close();
    return socket.emit('error', error);
  }
  startListening(socket);
  for (const action of actions) action();
  if (closeRequested && !state.closed) socket.close();
}

function transmit(socket, { bytes, port, address, callback }, ip) {
  const state = socket[kState];
  if (ip !== undefined && state.options.sendBlockList?.check(ip, `ipv${state.family.number}`)) {
    return callback && process.nextTick(callback, addressBlocked(ip));
  }
  const done = (cause) =>
    callback?.(cause ? addressError(cause, 'send', address, port) : null, cause ? undefined : bytes.length);
  try {
    if (udp.send(state.native, bytes, ip, port, done) && callback) process.nextTick(done);
  } catch (cause) {
    // A datagram may be lost without a word, but a refusal by the policy is no loss.
    if (callback) process.nextTick(done, cause);
    else if (cause.errno === undefined) process.nextTick(() => socket.emit('error', cause));
  }
}

function finishConnecting(socket, ip, { address, port }) {
  const state = socket[kState];
  if (state.options.sendBlockList?.check(ip, `ipv${state.family.number}`)) return addressBlocked(ip);
  try {
    udp.connect(state.native, ip, port);
    state.peer = udp.remoteAddress(state.native, isIPv6(state));
  } catch (cause) {
    return addressError(cause, 'connect', address, port);
  }
  return null;
}

const isConnected = ({ peer }) => peer !== null && peer !== 'connecting';

Object.assign(Socket.prototype, {
  bind(...args) {
    const state = openState(this);
    if (state.native !== null || state.binding !== null) {
      throw codedError(Error, 'ERR_SOCKET_ALREADY_BOUND', 'Socket is already bound');
    }
    const callback = typeof args.at(-1) === 'function' ? args.pop() : undefined;
    const { port, address, fd } =
      typeof args[0] === 'object' && args[0] !== null ? args[0] : { port: args[0], address: args[1] };
    if (fd > 0) return adoptDescriptor(this, fd, callback);
    const number = validatePort(port || 0);
    if (callback) this.once('listening', callback);
    state.binding = { callback, actions: [], closeRequested: false };
    lookUp(state, address || state.family.any, (error, ip) => finishBinding(this, error, ip, number));
    return this;
  },

  connect(given, address = '', callback) {
    const port = validatePort(given, 'Port', false);
    if (typeof address === 'function') [address, callback] = ['', address];
    validateString(address, 'address');
    const state = openState(this);
    if (state.peer !== null) throw alreadyConnected();
    state.peer = 'connecting';
    if (callback) this.once('connect', callback);
    const found = (failure, ip) => {
      const error = failure ?? finishConnecting(this, ip, { address, port });
      if (!error) return process.nextTick(() => this.emit('connect'));
      state.peer = null;
      if (callback) this.off('connect', callback);
      process.nextTick(() => (callback ? callback(error) : this.emit('error', error)));
    };
    whenBound(this, () => lookUp(state, address || state.family.loopback, found));
  },

  disconnect() {
    const state = openState(this);
    if (!isConnected(state)) throw notConnected();
    udp.disconnect(state.native);
    state.peer = null;
  },

  send(...args) {
    const message = readMessage(args, isConnected(this[kState]));
    const state = openState(this);
    if (message.port === undefined) return transmit(this, message);
    const found = (error, ip) => {
      if (!error) transmit(this, message, ip);
      else process.nextTick(() => (message.callback ? message.callback(error) : this.emit('error', error)));
    };
    whenBound(this, () => lookUp(state, message.address || state.family.loopback, found));
  },

  sendto(data, offset, length, port, address, callback) {
    for (const [name, value] of Object.entries({ offset, length, port })) validateNumber(value, name);
    validateString(address, 'address');
    this.send(data, offset, length, port, address, callback);
  },

  close(callback) {
    const state = openState(this);
    if (typeof callback === 'function') this.once('close', callback);
    if (state.binding?.actions.length > 0) {
      state.binding.closeRequested = true;
      return this;
    }
    if (state.native !== null) streams.close(state.native);
    state.native = null;
    state.closed = true;
    process.nextTick(() => this.emit('close'));
    return this;
  },

  async [Symbol.asyncDispose]() {
    if (!this[kState].closed) await new Promise((resolve) => this.close(resolve));
  },

  address() {
    const state = openState(this);
    if (state.native === null) throw systemError('EBADF', 'getsockname');
    return udp.localAddress(state.native, isIPv6(state));
  },

  remoteAddress() {
    const state = openState(this);
    if (!isConnected(state)) throw notConnected();
    return { ...state.peer };
  },

  ref() {
    return setReferenced(this, true);
  },

  unref() {
    return setReferenced(this, false);
  },
});

function setReferenced(socket, referenced) {
  const state = socket[kState];
  state.referenced = referenced;
  if (state.native !== null) streams.setReferenced(state.native, referenced);
  return socket;
}

defineOptions(Socket.prototype, (socket) => openState(socket).native, whenBound);

function descriptorOf(socket) {
  const { native } = socket[kState];
  return native === null ? -1 : streams.descriptor(native);
}

module.exports = { Socket, descriptorOf };
