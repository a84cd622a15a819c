// net.Server.
const EventEmitter = require('events');
const { codedError, invalidArgType, invalidArgValue } = require('internal/errors');
const { validateAbortSignal, validateNumber } = require('internal/validators');
const { isPipeName, normalizeArguments, validateBlockList, validatePort } = require('internal/net/arguments');
const { isIP } = require('internal/net/ip');
const { publish } = require('internal/net/observers');
const { ServerHandle } = require('internal/net/server-handle');

const DEFAULT_BACKLOG = 511;
const READABLE_BY_ALL = 0o444;
const WRITABLE_BY_ALL = 0o222;

const errors = () => require('internal/net/errors');

function Server(options, connectionListener) {
  if (!(this instanceof Server)) return new Server(options, connectionListener);
  EventEmitter.call(this);
  if (typeof options === 'function') [options, connectionListener] = [{}, options];
  options ??= {};
  if (typeof options !== 'object') throw invalidArgType('options', 'Object', options);
  const { keepAliveInitialDelay = 0, highWaterMark = -1, blockList } = options;
  validateNumber(keepAliveInitialDelay, 'options.keepAliveInitialDelay');
  validateNumber(highWaterMark, 'options.highWaterMark');
  if (blockList) validateBlockList(blockList, 'options.blockList');
  if (typeof connectionListener === 'function') this.on('connection', connectionListener);

  this._connections = 0;
  this._handle = null;
  this._unref = false;
  // The processes that were sent sockets of this server.
  this._workers = [];
  // Changes with each listen() and close(), so that a look-up they overtook is ignored.
  this._listeningId = 1;
  this.allowHalfOpen = options.allowHalfOpen || false;
  this.pauseOnConnect = Boolean(options.pauseOnConnect);
  this.noDelay = Boolean(options.noDelay);
  this.keepAlive = Boolean(options.keepAlive);
  this.keepAliveInitialDelay = (Math.max(keepAliveInitialDelay, 0) / 1000) | 0;
  this.highWaterMark = highWaterMark < 0 ? require('stream').getDefaultHighWaterMark(false) : highWaterMark;
  if (blockList) this.blockList = blockList;
}
Object.setPrototypeOf(Server.prototype, EventEmitter.prototype);
Object.setPrototypeOf(Server, EventEmitter);

function adopt(server, handle) {
  server._handle = handle;
  handle.onconnection = (error, client) => accept(server, error, client);
  if (server._unref) handle.unref();
  publish('tracing:net.server.listen:asyncEnd', { server });
  process.nextTick(() => server._handle && server.emit('listening'));
}

function open(server, place) {
  try {
    adopt(server, new ServerHandle(place));
  } catch (cause) {
    const { path, address, port } = place;
    if (place.orIPv4 && (cause.code === 'EAFNOSUPPORT' || cause.code === 'EADDRNOTAVAIL')) {
      return open(server, { ...place, address: '0.0.0.0', orIPv4: false });
    }
    const error = errors().listenError(cause, path ?? address, path === undefined ? port : -1);
    publish('tracing:net.server.listen:error', { server, error });
    process.nextTick(() => server.emit('error', error));
    return;
  }
  const family = place.path === undefined ? isIP(place.address) : -1;
  server._connectionKey = `${family}:${place.path ?? place.address}:${place.port ?? -1}`;
}

function listenOnPort(server, options, backlog) {
  const { host, ipv6Only, reusePort } = options;
  const place = { port: validatePort(options.port ?? 0, 'options.port'), ipv6Only, reusePort, backlog };
  if (!host) return open(server, { ...place, address: '::', orIPv4: true });
  const id = server._listeningId;
  const found = (error, addresses) => {
    if (id !== server._listeningId) return;
    if (error) return server.emit('error', error);
    // A link-local address cannot be bound without its zone.
    const { address } = addresses.find((entry) => !/^fe[89ab].:/i.test(entry.address)) ?? addresses[0];
    open(server, { ...place, address });
  };
  if (typeof host === 'string' && isIP(host)) process.nextTick(found, null, [{ address: host }]);
  else require('dns').lookup(host, { all: true }, found);
}

function listenOnPath(server, options, backlog) {
  const { path } = options;
  const mode = (options.readableAll ? READABLE_BY_ALL : 0) | (options.writableAll ? WRITABLE_BY_ALL : 0);
  if (mode !== 0 && path.startsWith('\0')) {
    const reason = 'can not set readableAll or writableAllt to true when path is abstract unix socket';
    throw invalidArgValue('options', options, reason);
  }
  server._pipeName = path;
  open(server, { path, mode, backlog });
}

function closeOnAbort(server, signal) {
  validateAbortSignal(signal, 'options.signal');
  if (signal.aborted) return process.nextTick(() => server.close());
  const listening = EventEmitter.addAbortListener(signal, () => server.close());
  server.once('close', () => listening[Symbol.dispose]());
}

function describeConnection(client) {
  const local = client.localAddress();
  const remote = client.remoteAddress();
  if (local === undefined) return undefined;
  return {
    __proto__: null,
    localAddress: local.address,
    localPort: local.port,
    localFamily: local.family,
    remoteAddress: remote?.address,
    remotePort: remote?.port,
    remoteFamily: remote?.family,
  };
}

function isBlocked(server, client) {
  const remote = server.blockList && client.remoteAddress();
  return remote && server.blockList.check(remote.address, remote.family.toLowerCase());
}

function accept(server, error, client) {
  if (error) return server.emit('error', errors().socketError(error, 'accept'));
  if (server.maxConnections != null && server._connections >= server.maxConnections) {
    server.emit('drop', describeConnection(client));
    return client.close();
  }
  if (isBlocked(server, client)) return client.close();

  const { Socket } = require('internal/net/socket');
  const socket = new Socket({
    handle: client,
    allowHalfOpen: server.allowHalfOpen,
    pauseOnCreate: server.pauseOnConnect,
    readableHighWaterMark: server.highWaterMark,
    writableHighWaterMark: server.highWaterMark,
  });
  if (server.noDelay) socket.setNoDelay(true);
  if (server.keepAlive) socket.setKeepAlive(true, server.keepAliveInitialDelay * 1000);
  server._connections++;
  socket.server = server;
  socket._server = server;
  server.emit('connection', socket);
  publish('net.server.socket', { socket });
}

/** Puts off 'close' until another process has closed the sockets that it was sent. */
function awaitBorrower(server, borrower) {
  server._connections++;
  borrower.whenAllClosed(() => {
    server._connections--;
    server._emitCloseIfDrained();
  });
}

function countConnections(server, [borrower, ...others], lent, callback) {
  if (borrower === undefined) return process.nextTick(callback, null, server._connections + lent);
  borrower.countSockets((error, count) =>
    error ? callback(error) : countConnections(server, others, lent + count, callback),
  );
}

Object.assign(Server.prototype, {
  listen(...args) {
    const [given, callback] = normalizeArguments(args);
    if (this._handle) {
      throw codedError(
        Error,
        'ERR_SERVER_ALREADY_LISTEN',
        'Listen method has been called more than once without closing.',
      );
    }
    publish('tracing:net.server.listen:asyncStart', { server: this, options: given });
    if (callback !== null) this.once('listening', callback);
    const options = given._handle ?? given.handle ?? given;
    const backlog = Number(options.backlog) || args.slice(1, 3).find((arg) => arg > 0) || DEFAULT_BACKLOG;
    if (options.signal !== undefined) closeOnAbort(this, options.signal);
    this._listeningId++;

    const { port, path } = options;
    const anyPort = args.length === 0 || typeof args[0] === 'function' || ('port' in options && port == null);
    if (options instanceof ServerHandle) {
      adopt(this, options);
    } else if (typeof options.fd === 'number' && options.fd >= 0) {
      open(this, { fd: options.fd, backlog: backlog | 0 });
    } else if (anyPort || typeof port === 'number' || typeof port === 'string') {
      listenOnPort(this, anyPort ? { ...options, port: 0 } : options, backlog | 0);
    } else if (path && isPipeName(path)) {
      listenOnPath(this, options, backlog | 0);
    } else if ('port' in options || 'path' in options) {
      throw invalidArgValue('options', options);
    } else {
      throw invalidArgValue('options', options, 'must have the property "port" or "path"');
    }
    return this;
  },

  address() {
    return this._handle?.address() ?? this._pipeName ?? null;
  },

  getConnections(callback) {
    countConnections(this, this._workers, 0, callback);
    return this;
  },

  close(callback) {
    this._listeningId++;
    if (typeof callback === 'function') {
      const notRunning = () => callback(codedError(Error, 'ERR_SERVER_NOT_RUNNING', 'Server is not running.'));
      this.once('close', this._handle ? callback : notRunning);
    }
    if (this._handle) for (const borrower of this._workers) awaitBorrower(this, borrower);
    this._handle?.close();
    this._handle = null;
    this._emitCloseIfDrained();
    return this;
  },

  _emitCloseIfDrained() {
    if (!this._handle && this._connections === 0) process.nextTick(() => this.emit('close'));
  },

  ref() {
    this._unref = false;
    this._handle?.ref();
    return this;
  },

  unref() {
    this._unref = true;
    this._handle?.unref();
    return this;
  },

  async [Symbol.asyncDispose]() {
    if (!this._handle) return;
    await new Promise((resolve, reject) => this.close((error) => (error ? reject(error) : resolve())));
  },

  [EventEmitter.captureRejectionSymbol](error, event, socket) {
    if (event === 'connection') socket.destroy(error);
    else this.emit('error', error);
  },
});

Object.defineProperty(Server.prototype, 'listening', {
  get() {
    return Boolean(this._handle);
  },
  configurable: true,
  enumerable: true,
});

module.exports = { Server, awaitBorrower };
