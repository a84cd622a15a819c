// net.SocketAddress.
const { codedError, invalidArgValue } = require('internal/errors');
const { validateObject, validateString, validateUint32 } = require('internal/validators');
const { validatePort } = require('internal/net/arguments');
const { parseIPv4, parseIPv6 } = require('internal/net/ip');

/** Returns the bytes of an address of that family, or null. */
const parseAddress = (text, family) => (family === 'ipv4' ? parseIPv4(text) : parseIPv6(text));

class SocketAddress {
  #fields;

  static isSocketAddress(value) {
    return typeof value === 'object' && value !== null && #fields in value;
  }

  /** Reads "address:port", with an IPv6 address in brackets. Returns undefined for anything else. */
  static parse(input) {
    validateString(input, 'input');
    try {
      const { hostname, port } = new (require('url').URL)(`http://${input}`);
      const isIPv6 = hostname.startsWith('[');
      return new SocketAddress({
        address: isIPv6 ? hostname.slice(1, -1) : hostname,
        family: isIPv6 ? 'ipv6' : 'ipv4',
        port: Number(port),
      });
    } catch {
      return undefined;
    }
  }

  constructor(options = {}) {
    validateObject(options, 'options');
    const family = options.family === undefined ? 'ipv4' : options.family?.toLowerCase?.();
    if (family !== 'ipv4' && family !== 'ipv6') throw invalidArgValue('options.family', options.family);
    const { address = family === 'ipv4' ? '127.0.0.1' : '::', port = 0, flowlabel = 0 } = options;
    validateString(address, 'options.address');
    validateUint32(flowlabel, 'options.flowlabel');
    const bytes = parseAddress(address, family);
    const portNumber = validatePort(port, 'options.port');
    if (bytes === null) throw codedError(Error, 'ERR_INVALID_ADDRESS', 'Invalid socket address');
    this.#fields = {
      address: binding('net.Socket').formatAddress(Uint8Array.from(bytes)),
      port: portNumber,
      family,
      flowlabel: family === 'ipv6' ? flowlabel & 0xfffff : 0,
    };
  }

  get address() {
    return this.#fields.address;
  }

  get port() {
    return this.#fields.port;
  }

  get family() {
    return this.#fields.family;
  }

  get flowlabel() {
    return this.#fields.flowlabel;
  }

  toJSON() {
    return { ...this.#fields };
  }

  [Symbol.for('nodejs.util.inspect.custom')](depth, options, inspect) {
    return depth < 0 ? this : `SocketAddress ${inspect(this.toJSON(), options)}`;
  }
}

module.exports = { SocketAddress, parseAddress };
