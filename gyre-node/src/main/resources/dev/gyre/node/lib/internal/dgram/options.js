// The socket options of dgram.Socket.
const { codedError, missingArgs } = require('internal/errors');
const { validateNumber, validateString } = require('internal/validators');
const { socketError, systemError } = require('internal/net/errors');

const udp = binding('net.Udp');

/**
 * `nativeOf(socket)` gives the Java socket, or null if it is not bound. `whenBound(socket, action)`
 * binds it first, as joining a multicast group does.
 */
function defineOptions(prototype, nativeOf, whenBound) {
  function call(socket, name, operation, ...args) {
    const native = nativeOf(socket);
    if (native === null) throw systemError('EBADF', name);
    try {
      return udp[operation](native, ...args);
    } catch (cause) {
      throw socketError(cause, name);
    }
  }

  function bufferSize(socket, name, ...args) {
    try {
      return call(socket, name, name, ...args);
    } catch (cause) {
      if (cause.errno === undefined) throw cause;
      throw codedError(Error, 'ERR_SOCKET_BUFFER_SIZE', `Could not get or set buffer size: ${cause.message}`);
    }
  }

  function setMembership(socket, name, group, via, source) {
    if (!group) throw missingArgs('multicastAddress');
    nativeOf(socket);
    whenBound(socket, () => call(socket, name, 'setMembership', name.startsWith('add'), `${group}`, via, source));
  }

  for (const name of ['setTTL', 'setMulticastTTL']) {
    prototype[name] = function (ttl) {
      validateNumber(ttl, 'ttl');
      call(this, name, name, ttl);
      return ttl;
    };
  }

  for (const side of ['Recv', 'Send']) {
    prototype[`get${side}BufferSize`] = function () {
      return bufferSize(this, `get${side}BufferSize`);
    };
    prototype[`set${side}BufferSize`] = function (size) {
      if (size >>> 0 !== size) {
        throw codedError(TypeError, 'ERR_SOCKET_BAD_BUFFER_SIZE', 'Buffer size must be a positive integer');
      }
      bufferSize(this, `set${side}BufferSize`, size);
    };
  }

  for (const verb of ['add', 'drop']) {
    prototype[`${verb}Membership`] = function (group, via) {
      setMembership(this, `${verb}Membership`, group, via);
    };
    prototype[`${verb}SourceSpecificMembership`] = function (source, group, via) {
      validateString(source, 'sourceAddress');
      validateString(group, 'groupAddress');
      setMembership(this, `${verb}SourceSpecificMembership`, group, via, source);
    };
  }

  Object.assign(prototype, {
    setBroadcast(on) {
      call(this, 'setBroadcast', 'setBroadcast', on);
    },

    setMulticastLoopback(on) {
      call(this, 'setMulticastLoopback', 'setMulticastLoopback', on);
      return on;
    },

    setMulticastInterface(via) {
      validateString(via, 'interfaceAddress');
      call(this, 'setMulticastInterface', 'setMulticastInterface', via);
    },

    getSendQueueSize() {
      return nativeOf(this) === null ? 0 : udp.queuedBytes(nativeOf(this));
    },

    getSendQueueCount() {
      return nativeOf(this) === null ? 0 : udp.queuedSends(nativeOf(this));
    },
  });
}

module.exports = { defineOptions };
