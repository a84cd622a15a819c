// net.BlockList. Every rule is a range of 128-bit numbers, with IPv4 at its mapped place, ::ffff:0:0/96.
const { invalidArgType, invalidArgValue } = require('internal/errors');
const { validateInt32, validateString } = require('internal/validators');
const { SocketAddress, parseAddress } = require('internal/net/socket-address');

const RULE = /^(Address|Range|Subnet): (IPv[46]) ([^\s/-]+)(?:[/-](\S+))?$/;

function toSocketAddress(value, name, family) {
  if (SocketAddress.isSocketAddress(value)) return value;
  validateString(value, name);
  validateString(family, 'family');
  return new SocketAddress({ address: value, family });
}

function toNumber({ address, family }) {
  const prefix = family === 'ipv4' ? 0xffffn : 0n;
  return parseAddress(address, family).reduce((number, byte) => (number << 8n) | BigInt(byte), prefix);
}

const label = ({ address, family }) => `${family === 'ipv4' ? 'IPv4' : 'IPv6'} ${address}`;

class BlockList {
  #rules = [];

  static isBlockList(value) {
    return typeof value === 'object' && value !== null && #rules in value;
  }

  addAddress(address, family = 'ipv4') {
    const only = toSocketAddress(address, 'address', family);
    this.#add(`Address: ${label(only)}`, toNumber(only), toNumber(only));
  }

  addRange(start, end, family = 'ipv4') {
    const first = toSocketAddress(start, 'start', family);
    const last = toSocketAddress(end, 'end', family);
    if (toNumber(first) > toNumber(last)) throw invalidArgValue('start', first, 'must come before end');
    this.#add(`Range: ${label(first)}-${last.address}`, toNumber(first), toNumber(last));
  }

  addSubnet(network, prefix, family = 'ipv4') {
    const base = toSocketAddress(network, 'network', family);
    const width = base.family === 'ipv4' ? 32 : 128;
    validateInt32(prefix, 'prefix', 0, width);
    const hostBits = (1n << BigInt(width - prefix)) - 1n;
    this.#add(`Subnet: ${label(base)}/${prefix}`, toNumber(base) & ~hostBits, toNumber(base) | hostBits);
  }

  #add(text, first, last) {
    this.#rules.unshift({ text, first, last });
  }

  check(address, family = 'ipv4') {
    let number;
    try {
      number = toNumber(toSocketAddress(address, 'address', family));
    } catch (error) {
      if (error.code === 'ERR_INVALID_ARG_TYPE') throw error;
      return false;
    }
    return this.#rules.some(({ first, last }) => first <= number && number <= last);
  }

  get rules() {
    return this.#rules.map(({ text }) => text);
  }

  toJSON() {
    return this.rules;
  }

  fromJSON(data) {
    const rules = typeof data === 'string' ? JSON.parse(data) : data;
    if (!Array.isArray(rules) || rules.some((rule) => typeof rule !== 'string')) {
      throw invalidArgType('data', ['string', 'string[]'], data);
    }
    for (const rule of rules) {
      const [, kind, family, address, rest] = RULE.exec(rule) ?? [];
      if (kind === 'Address') this.addAddress(address, family);
      else if (kind === 'Range') this.addRange(address, rest, family);
      else if (kind === 'Subnet') this.addSubnet(address, Number(rest), family);
    }
  }

  [Symbol.for('nodejs.util.inspect.custom')](depth, options, inspect) {
    return depth < 0 ? this : `BlockList ${inspect({ rules: this.rules }, options)}`;
  }
}

module.exports = { BlockList };
