// Names and addresses, from the system's resolver on the pool.
const { invalidArgType, invalidArgValue, missingArgs } = require('internal/errors');
const {
  validateBoolean,
  validateFunction,
  validateNumber,
  validateOneOf,
  validateString,
} = require('internal/validators');
const flags = require('internal/flags');
const { isIP } = require('internal/net/ip');
const { startEntry } = require('internal/net/observers');

const HINTS = { ADDRCONFIG: 32, ALL: 16, V4MAPPED: 8 };
const ORDERS = ['verbatim', 'ipv4first', 'ipv6first'];
const FAMILY_NAMES = { __proto__: null, IPv4: 4, IPv6: 6 };
const EAI_NONAME = -3008;

let defaultOrder = flags.value('--dns-result-order') ?? 'verbatim';

function setDefaultResultOrder(order) {
  validateOneOf(order, 'dnsOrder', ORDERS);
  defaultOrder = order;
}

function readOptions(given) {
  if (typeof given === 'number') validateOneOf(given, 'family', [0, 4, 6]);
  else if (given !== undefined && typeof given !== 'object')
    throw invalidArgType('options', ['integer', 'object'], given);
  const options = typeof given === 'number' ? { family: given } : (given ?? {});
  const hints = options.hints ?? 0;
  const family = FAMILY_NAMES[options.family] ?? options.family ?? 0;
  const all = options.all ?? false;
  validateNumber(hints, 'options.hints');
  if ((hints & ~(HINTS.ADDRCONFIG | HINTS.ALL | HINTS.V4MAPPED)) !== 0) throw invalidArgValue('hints', hints);
  validateOneOf(family, 'options.family', [0, 4, 6]);
  validateBoolean(all, 'options.all');
  let order = defaultOrder;
  if (options.verbatim != null) {
    validateBoolean(options.verbatim, 'options.verbatim');
    order = options.verbatim ? 'verbatim' : 'ipv4first';
  }
  order = options.order ?? order;
  validateOneOf(order, 'options.order', ORDERS);
  return { hints, family, all, order };
}

function select(addresses, { hints, family, order }) {
  const all = addresses.map((address) => ({ address, family: isIP(address) }));
  const [v4, v6] = [4, 6].map((wanted) => all.filter((entry) => entry.family === wanted));
  if (family === 4) return v4;
  if (family === 6) {
    const mapsIPv4 = hints & HINTS.V4MAPPED && (v6.length === 0 || hints & HINTS.ALL);
    return mapsIPv4 ? [...v6, ...v4.map(({ address }) => ({ address: `::ffff:${address}`, family }))] : v6;
  }
  if (order === 'verbatim') return all;
  return order === 'ipv4first' ? [...v4, ...v6] : [...v6, ...v4];
}

/** Words a failure as Node does. The policy's refusal has no errno, and stays as it is. */
function lookupError(cause, syscall, hostname) {
  if (cause.errno === undefined) return cause;
  const code = cause.errno === EAI_NONAME ? 'ENOTFOUND' : cause.code;
  return Object.assign(new Error(`${syscall} ${code} ${hostname}`), { errno: cause.errno, code, syscall, hostname });
}

function lookup(hostname, given, callback) {
  if (typeof given === 'function') [given, callback] = [undefined, given];
  if (hostname) validateString(hostname, 'hostname');
  if (hostname?.includes?.('\0')) throw invalidArgValue('hostname', hostname, 'must be a string without null bytes');
  validateFunction(callback, 'callback');
  const options = readOptions(given);
  const answer = (found) => (options.all ? callback(null, found) : callback(null, found[0].address, found[0].family));

  if (!hostname) {
    process.nextTick(callback, null, ...(options.all ? [[]] : [null, options.family === 6 ? 6 : 4]));
  } else if (isIP(hostname)) {
    process.nextTick(answer, [{ address: hostname, family: isIP(hostname) }]);
  } else {
    const endEntry = startEntry('lookup', 'dns');
    ask('lookup', hostname, options.hints & HINTS.ADDRCONFIG, (error, addresses) => {
      const found = error ? [] : select(addresses, options);
      if (found.length === 0) return callback(lookupError(error ?? { errno: EAI_NONAME }, 'getaddrinfo', hostname));
      answer(found);
      const { family, hints, order } = options;
      endEntry({
        hostname,
        family,
        hints,
        verbatim: order === 'verbatim',
        order,
        addresses: found.map((entry) => entry.address),
      });
    });
  }
  return {};
}

/** The last argument is the callback, which also hears of a refusal. */
function ask(question, ...args) {
  const refusal = binding('net.Names')[question](...args);
  if (refusal !== undefined) process.nextTick(args.at(-1), refusal);
}

function lookupService(...args) {
  if (args.length !== 3) throw missingArgs('address', 'port', 'callback');
  const [address, port, callback] = args;
  if (!isIP(address)) throw invalidArgValue('address', address);
  const number = require('internal/net/arguments').validatePort(port);
  validateFunction(callback, 'callback');
  const endEntry = startEntry('lookupService', 'dns');
  ask('lookupService', address, number, (error, hostname, service) => {
    if (error) return callback(lookupError(error, 'getnameinfo', address));
    callback(null, hostname, service);
    endEntry({ host: address, port: number, hostname, service });
  });
  return {};
}

module.exports = { HINTS, getDefaultResultOrder: () => defaultOrder, lookup, lookupService, setDefaultResultOrder };
