// The argument rules that connect() and listen() share.
const { codedError, describeValue } = require('internal/errors');

const kNormalized = Symbol('normalizedArgs');

const isPipeName = (value) => typeof value === 'string' && !(Number(value) >= 0);

/** Turns (options | path | port[, host]) and a last callback into [options, callback]. */
function normalizeArguments(args) {
  if (Array.isArray(args[0]) && args[0][kNormalized]) return args[0];
  const [first, second] = args;
  let options = {};
  if (typeof first === 'object' && first !== null) {
    options = first;
  } else if (isPipeName(first)) {
    options.path = first;
  } else if (args.length > 0) {
    options.port = first;
    if (typeof second === 'string') options.host = second;
  }
  const last = args.at(-1);
  const normalized = [options, typeof last === 'function' ? last : null];
  normalized[kNormalized] = true;
  return normalized;
}

/** Returns a port given as a number or as text. */
function validatePort(port, name = 'Port', allowZero = true) {
  const isNumeric = typeof port === 'number' || (typeof port === 'string' && port.trim() !== '');
  const number = isNumeric ? Number(port) : NaN;
  if (!Number.isInteger(number) || number < (allowZero ? 0 : 1) || number > 0xffff) {
    const message = `${name} should be ${allowZero ? '>=' : '>'} 0 and < 65536. Received ${describeValue(port)}.`;
    throw codedError(RangeError, 'ERR_SOCKET_BAD_PORT', message);
  }
  return number | 0;
}

function validateBlockList(blockList, name) {
  if (!require('internal/net/block-list').BlockList.isBlockList(blockList)) {
    throw require('internal/errors').invalidArgType(name, 'net.BlockList', blockList);
  }
}

module.exports = { isPipeName, normalizeArguments, validateBlockList, validatePort };
