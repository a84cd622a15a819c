// socket.connect(): checks the options, looks the host up, and tries its addresses in turn.
const { codedError, invalidArgType } = require('internal/errors');
const { validateBoolean, validateFunction, validateNumber, validateString } = require('internal/validators');
const { validatePort } = require('internal/net/arguments');
const defaults = require('internal/net/defaults');
const { addressBlocked, addressError, invalidIp, systemError } = require('internal/net/errors');
const { isIP } = require('internal/net/ip');
const { publish, startEntry } = require('internal/net/observers');
const { attachHandle, kState } = require('internal/net/socket');
const { StreamHandle } = require('internal/net/stream-handle');
const { setTimeout, clearTimeout } = require('timers');

function connect(socket, options, callback) {
  publish('net.client.socket', { socket });
  if (callback !== null) socket.once('connect', callback);
  if (socket._parent?.connecting) return;
  if (options.port === undefined && options.path == null) {
    throw codedError(TypeError, 'ERR_MISSING_ARGS', 'The "options" or "port" or "path" argument must be specified');
  }
  const { path } = options;
  if (path) validateString(path, 'options.path');
  const target = path ? { path } : readTarget(options);

  if (socket.destroyed) reopen(socket);
  if (!socket._handle) attachHandle(socket, new StreamHandle(null, Boolean(path)));
  socket._unrefTimer();
  socket.connecting = true;

  const connector = new Connector(socket, target);
  if (path) connector.tryInTurn([{}]);
  else if (isIP(target.host)) process.nextTick(() => connector.tryInTurn([numeric(target.host)]));
  else connector.lookUp(options);
}

function reopen(socket) {
  if (Object.hasOwn(socket, 'write')) delete socket.write;
  socket._undestroy();
}

const numeric = (address) => ({ address, family: isIP(address) });

function readTarget(options) {
  const { localAddress, localPort, port, autoSelectFamily, autoSelectFamilyAttemptTimeout: timeout } = options;
  const host = options.host || 'localhost';
  validateString(host, 'options.host');
  if (localAddress && !isIP(localAddress)) throw invalidIp(localAddress);
  if (localPort) validateNumber(localPort, 'options.localPort');
  if (port !== undefined && typeof port !== 'number' && typeof port !== 'string') {
    throw invalidArgType('options.port', ['number', 'string'], port);
  }
  if (autoSelectFamily != null) validateBoolean(autoSelectFamily, 'options.autoSelectFamily');
  if (options.lookup != null && !isIP(host)) validateFunction(options.lookup, 'options.lookup');
  return {
    host,
    port: validatePort(port ?? 0),
    localAddress: localAddress || undefined,
    localPort: localPort ? validatePort(localPort, 'options.localPort') : undefined,
    triesAll: (autoSelectFamily ?? defaults.autoSelectFamily) && !localAddress,
    attemptTimeout:
      timeout == null
        ? defaults.attemptTimeout
        : defaults.toAttemptTimeout(timeout, 'options.autoSelectFamilyAttemptTimeout'),
  };
}

/** Orders addresses as RFC 8305 says: the first one's family, then the other, and so on. */
function alternateFamilies(addresses) {
  const distinct = [...new Map(addresses.map((entry) => [entry.address, entry])).values()];
  const first = distinct.filter(({ family }) => family === distinct[0].family);
  const second = distinct.filter(({ family }) => family !== distinct[0].family);
  return distinct.flatMap((_, index) => [first[index], second[index]]).filter(Boolean);
}

function combine(failures) {
  if (failures.length === 1) return failures[0];
  return Object.assign(new AggregateError(failures), { code: failures[0].code });
}

/** One call of connect(). */
class Connector {
  #socket;
  #handle;
  #target;
  #failures = [];

  constructor(socket, target) {
    this.#socket = socket;
    this.#handle = socket._handle;
    this.#target = target;
  }

  // The socket may have been destroyed meanwhile, and even be connecting anew.
  get #wanted() {
    return this.#socket.connecting && this.#socket._handle === this.#handle;
  }

  lookUp({ lookup, family, hints }) {
    const dns = require('dns');
    const { host, triesAll } = this.#target;
    const anyFamily = family !== 4 && family !== 6;
    const query = { family, hints: hints || (anyFamily ? dns.ADDRCONFIG : 0) };
    const all = anyFamily && triesAll;
    if (all) query.all = true;
    this.#socket._host = host;
    (lookup ?? dns.lookup)(host, query, (error, found, foundFamily) => {
      if (error) {
        this.#socket.emit('lookup', error, undefined, undefined, host);
        this.#failLater(error);
      } else {
        this.#lookedUp(all && Array.isArray(found) ? found : [{ address: found, family: foundFamily }]);
      }
    });
  }

  #lookedUp(addresses) {
    const { host, port } = this.#target;
    for (const { address, family } of addresses) {
      if (!this.#wanted) return;
      this.#socket.emit('lookup', null, address, family, host);
    }
    const usable = addresses.filter(({ address, family }) => isIP(address) && (family === 4 || family === 6));
    if (usable.length > 0) {
      this.#socket._unrefTimer();
      const candidates = alternateFamilies(usable);
      if (candidates.length > 1) this.#socket.autoSelectFamilyAttemptedAddresses = [];
      this.tryInTurn(candidates);
    } else if (!isIP(addresses[0]?.address)) {
      this.#failLater(invalidIp(addresses[0]?.address));
    } else {
      const message = `Invalid address family: ${addresses[0].family} ${host}:${port}`;
      this.#failLater(codedError(RangeError, 'ERR_INVALID_ADDRESS_FAMILY', message, { host, port }));
    }
  }

  // A custom look-up may answer at once, before anyone could listen for 'error'.
  #failLater(error) {
    process.nextTick(() => this.#wanted && this.#socket.destroy(error));
  }

  tryInTurn([{ address, family }, ...others]) {
    if (!this.#wanted) return;
    const socket = this.#socket;
    const { path, port, localAddress, localPort, attemptTimeout } = this.#target;
    let timer;
    let settled = false;
    const endEntry = startEntry('connect', 'net');
    const giveUp = (error, event, ...details) => {
      settled = true;
      clearTimeout(timer);
      this.#failures.push(error);
      if (event) socket.emit(event, address ?? path, port, family, ...details);
      if (others.length > 0) this.tryInTurn(others);
      else socket.destroy(combine(this.#failures));
    };
    const finished = (cause) => {
      clearTimeout(timer);
      if (settled || !this.#wanted) return;
      if (!cause) {
        if (path === undefined) endEntry({ host: address, port });
        return this.#established();
      }
      const error = addressError(cause, 'connect', path ?? address, port);
      if (others.length === 0) socket.connecting = false;
      giveUp(error, 'connectionAttemptFailed', error);
    };

    if (path === undefined && socket.blockList?.check(address, `ipv${family}`)) return giveUp(addressBlocked(address));
    socket.emit('connectionAttempt', address ?? path, port, family ?? -1);
    if (!this.#wanted) return;
    socket.autoSelectFamilyAttemptedAddresses?.push(`${address}:${port}`);
    socket._sockname = null;
    try {
      this.#handle.connect({ path, address, port, localAddress, localPort }, finished);
    } catch (cause) {
      return giveUp(
        cause.syscall === 'bind'
          ? addressError(cause, 'bind', localAddress ?? (family === 4 ? '0.0.0.0' : '::'), localPort)
          : addressError(cause, 'connect', path ?? address, port),
      );
    }
    if (others.length > 0) {
      timer = setTimeout(() => {
        if (!this.#wanted) return;
        giveUp(addressError(systemError('ETIMEDOUT', 'connect'), 'connect', address, port), 'connectionAttemptTimeout');
      }, attemptTimeout);
    }
  }

  #established() {
    const socket = this.#socket;
    const { noDelay, keepAlive, keepAliveSeconds } = socket[kState];
    socket.connecting = false;
    socket._sockname = null;
    socket._unrefTimer();
    if (noDelay) this.#handle.setNoDelay(true);
    if (keepAlive) this.#handle.setKeepAlive(true, keepAliveSeconds);
    socket.emit('connect');
    socket.emit('ready');
    if (!socket.isPaused()) socket.read(0);
  }
}

module.exports = { connect };
