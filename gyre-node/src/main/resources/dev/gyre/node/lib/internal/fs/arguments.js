// Node's rules for the arguments that file operations share.
const { validateAbortSignal, validateInt32, validateUint32 } = require('internal/validators');
const { O_APPEND, O_CREAT, O_EXCL, O_RDWR, O_SYNC, O_TRUNC, O_WRONLY } = require('internal/fs/constants');
const files = binding('fs.Files');

const errors = () => require('internal/errors');

const CREATING = O_CREAT | O_WRONLY;
const FLAGS_BY_LETTERS = {
  __proto__: null,
  r: 0,
  rs: O_SYNC,
  sr: O_SYNC,
  w: CREATING | O_TRUNC,
  wx: CREATING | O_TRUNC | O_EXCL,
  xw: CREATING | O_TRUNC | O_EXCL,
  a: CREATING | O_APPEND,
  ax: CREATING | O_APPEND | O_EXCL,
  xa: CREATING | O_APPEND | O_EXCL,
  as: CREATING | O_APPEND | O_SYNC,
  sa: CREATING | O_APPEND | O_SYNC,
};

const isBytes = (value) => ArrayBuffer.isView(value) && value[Symbol.toStringTag] === 'Uint8Array';
const isUrl = (value) => Boolean(value?.href && value.protocol && value.auth === undefined && value.path === undefined);
const isUtf8 = (encoding) => !encoding || encoding === 'utf8' || encoding === 'utf-8';

/** A path as Node keeps it on a stream or directory entry: a string or the caller's bytes. */
const unwrapUrl = (value) => (isUrl(value) ? require('url').fileURLToPath(value) : value);

/** A path as the binding takes it: a string in which a byte that is not UTF-8 is a lone surrogate. */
function toPath(value, name = 'path') {
  const given = unwrapUrl(value);
  if (typeof given !== 'string' && !isBytes(given))
    throw errors().invalidArgType(name, ['string', 'Buffer', 'URL'], given);
  const path = typeof given === 'string' ? given.toWellFormed() : files.decodeName(given);
  if (path.includes('\0'))
    throw errors().invalidArgValue(name, given, 'must be a string, Uint8Array, or URL without null bytes');
  return path;
}

/** A name from the binding, as the caller's `encoding` option wants it. */
function encodeName(name, encoding) {
  if (isUtf8(encoding)) return name.toWellFormed();
  const bytes = require('buffer').Buffer.from(files.encodeName(name));
  return encoding === 'buffer' ? bytes : bytes.toString(encoding);
}

function toFd(fd) {
  validateInt32(fd, 'fd', 0);
  return fd | 0;
}

function toFlags(flags, name = 'flags') {
  if (flags == null) return 0;
  if (typeof flags === 'number') {
    validateInt32(flags, name);
    return flags;
  }
  const both = typeof flags === 'string' && flags.endsWith('+');
  const bits = typeof flags === 'string' ? FLAGS_BY_LETTERS[both ? flags.slice(0, -1) : flags] : undefined;
  if (bits === undefined) throw errors().invalidArgValue('flags', flags);
  return both ? (bits & ~O_WRONLY) | O_RDWR : bits;
}

function toMode(mode, fallback, name = 'mode') {
  mode ??= fallback;
  if (typeof mode === 'string') {
    if (!/^[0-7]+$/.test(mode))
      throw errors().invalidArgValue(name, mode, 'must be a 32-bit unsigned integer or an octal string');
    mode = Number.parseInt(mode, 8);
  }
  validateUint32(mode, name);
  return mode;
}

/** The three bits that `access` and `copyFile` take. */
function toModeBits(mode) {
  if (mode == null) return 0;
  if (typeof mode !== 'number')
    throw errors().codedError(TypeError, 'ERR_INVALID_ARG_TYPE', 'mode must be int32 or null/undefined');
  if (!Number.isFinite(mode)) throw errors().codedError(RangeError, 'ERR_OUT_OF_RANGE', 'mode is out of range');
  if (mode <= -1 || mode >= 8)
    throw errors().codedError(RangeError, 'ERR_OUT_OF_RANGE', 'mode is out of range: >= 0 && <= 7');
  return mode | 0;
}

function toSeconds(time, name = 'time') {
  if (typeof time === 'string' && !Number.isNaN(Number(time))) return Number(time);
  if (Number.isFinite(time)) return time < 0 ? Date.now() / 1000 : time;
  if (Object.prototype.toString.call(time) === '[object Date]') return Date.prototype.getTime.call(time) / 1000;
  throw errors().invalidArgType(name, ['Date', 'Time in seconds'], time);
}

/** Options, or just an encoding. Inherited properties count, and the caller's object is left alone. */
function toOptions(given, defaults) {
  const options = { ...defaults };
  if (typeof given === 'string') {
    options.encoding = given;
  } else if (typeof given === 'object') {
    for (const key in given) options[key] = given[key];
  } else if (given !== undefined && typeof given !== 'function') {
    throw errors().invalidArgType('options', ['string', 'Object'], given);
  }
  const { encoding, signal } = options;
  if (!isUtf8(encoding) && encoding !== 'buffer' && !require('buffer').Buffer.isEncoding(encoding)) {
    throw errors().invalidArgValue('encoding', encoding, 'is invalid encoding');
  }
  if (signal !== undefined) validateAbortSignal(signal, 'options.signal');
  return options;
}

function throwIfAborted(signal) {
  if (signal?.aborted) throw new (errors().AbortError)(undefined, { cause: signal.reason });
}

/** Takes the callback off `args`. It follows `required` arguments, and any optional ones. */
function takeCallback(args, required) {
  let index = required;
  while (index < args.length && typeof args[index] !== 'function') index++;
  return index < args.length ? args.splice(index)[0] : undefined;
}

module.exports = {
  isBytes,
  isUtf8,
  unwrapUrl,
  toPath,
  encodeName,
  toFd,
  toFlags,
  toMode,
  toModeBits,
  toSeconds,
  toOptions,
  throwIfAborted,
  takeCallback,
};
