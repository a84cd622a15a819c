// How a file's events reach the runner: as marked lines of its standard output, which keeps them in order with what it prints.
const { Buffer } = require('buffer');
const { inspect, types } = require('util');

const MARK = '\0gyre:test\0';
// Taken now, before a test can mock them.
const { parse, stringify } = JSON;

/** Cloning would lose an error's class and properties, and refuses functions. */
function pack(value, ancestors = []) {
  if (ancestors.includes(value)) return { shown: '[Circular]' };
  try {
    if (!types.isNativeError(value) && !(value instanceof Error))
      return { clone: require('v8').serialize(value).toString('base64') };
    const keys = new Set(['name', 'message', 'stack', ...Object.getOwnPropertyNames(value)]);
    const visible = Object.keys(value);
    const properties = [...keys].map((key) => [key, pack(value[key], [...ancestors, value]), visible.includes(key)]);
    return { className: String(value.constructor?.name), properties };
  } catch {
    return { shown: inspect(value) };
  }
}

function unpack({ clone, shown, className, properties }) {
  if (clone !== undefined) return require('v8').deserialize(Buffer.from(clone, 'base64'));
  if (shown !== undefined) return Object.defineProperty({}, inspect.custom, { value: () => shown });
  const known = [Error, EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError];
  const Class = known.find(({ name }) => name === className) ?? { [className]: class extends Error {} }[className];
  const error = new Class();
  for (const [key, value, enumerable] of properties)
    Object.defineProperty(error, key, { value: unpack(value), enumerable, writable: true, configurable: true });
  return error;
}

const withError = (data, convert) =>
  data.details?.error ? { ...data, details: { ...data.details, error: convert(data.details.error) } } : data;

const format = { event: (type, data) => `${MARK}${stringify([type, withError(data, pack)])}\n`, end: () => '' };

/** Splits a line into what the file printed and the event, if any, that follows it. */
function readLine(line) {
  const at = line.indexOf(MARK);
  // A line without its end was cut off as the process died.
  if (at < 0 || !line.endsWith('\n')) return { printed: at < 0 ? line : line.slice(0, at) };
  try {
    const [type, data] = parse(line.slice(at + MARK.length));
    return { printed: line.slice(0, at), event: { type, data: withError(data, unpack) } };
  } catch {
    // Another process wrote into the middle of it. The file's exit code still tells of a failure.
    return { printed: line };
  }
}

module.exports = { format, readLine };
