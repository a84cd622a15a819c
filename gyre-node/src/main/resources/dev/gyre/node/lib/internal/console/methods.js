// The console's rarer methods. Each is given the console, its state and the caller's arguments.

const labelOf = ([label = 'default']) => `${label}`;
const groupWidth = (state) => state.options?.groupIndentation ?? 2;

function formatDuration(ms) {
  if (ms < 1000) return `${Number(ms.toFixed(3))}ms`;
  if (ms < 60_000) return `${(ms / 1000).toFixed(3)}s`;
  const seconds = ((ms % 60_000) / 1000).toFixed(3).padStart(6, '0');
  const minutes = Math.floor(ms / 60_000);
  if (minutes < 60) return `${minutes}:${seconds} (m:ss.mmm)`;
  return `${Math.floor(minutes / 60)}:${`${minutes % 60}`.padStart(2, '0')}:${seconds} (h:mm:ss.mmm)`;
}

function logElapsed(target, method, label, data) {
  const start = target._times.get(label);
  if (start === undefined) {
    process.emitWarning(`No such label '${label}' for console.${method}()`);
    return;
  }
  const [seconds, nanos] = process.hrtime(start);
  target.log('%s: %s', label, formatDuration(seconds * 1000 + nanos / 1e6), ...data);
}

function group(target, state, args) {
  if (args.length > 0) target.log(...args);
  state.indent += ' '.repeat(groupWidth(state));
}

module.exports = {
  dir(_target, state, [value, options]) {
    const { inspect } = require('internal/util/inspect');
    state.writeLine(1, inspect(value, { customInspect: false, ...state.inspectOptions(1), ...options }));
  },
  dirxml(_target, state, args) {
    state.writeLine(1, state.format(1, args));
  },
  time(target, _state, args) {
    const label = labelOf(args);
    if (target._times.has(label)) process.emitWarning(`Label '${label}' already exists for console.time()`);
    else target._times.set(label, process.hrtime());
  },
  timeLog(target, _state, args) {
    logElapsed(target, 'timeLog', labelOf(args), args.slice(1));
  },
  timeEnd(target, _state, args) {
    logElapsed(target, 'timeEnd', labelOf(args), []);
    target._times.delete(labelOf(args));
  },
  trace(target, state, args) {
    const holder = { name: 'Trace', message: state.format(2, args) };
    Error.captureStackTrace(holder, require('console').Console.prototype.trace);
    target.error(holder.stack);
  },
  assert(target, _state, [condition, ...details]) {
    if (condition) return;
    if (typeof details[0] === 'string') target.warn(`Assertion failed: ${details[0]}`, ...details.slice(1));
    else target.warn('Assertion failed', ...details);
  },
  clear({ _stdout: stream }) {
    if (stream.isTTY && process.env.TERM !== 'dumb') stream.write('\x1b[1;1H\x1b[0J');
  },
  count(target, { counts }, args) {
    const label = labelOf(args);
    counts.set(label, (counts.get(label) ?? 0) + 1);
    target.log(`${label}: ${counts.get(label)}`);
  },
  countReset(_target, { counts }, args) {
    if (!counts.delete(labelOf(args))) process.emitWarning(`Count for '${labelOf(args)}' does not exist`);
  },
  group,
  groupCollapsed: group,
  groupEnd(_target, state) {
    state.indent = state.indent.slice(groupWidth(state));
  },
  table(target, state, [data, columns]) {
    if (columns !== undefined) require('internal/validators').validateArray(columns, 'properties');
    const isTabular = typeof data === 'object' && data !== null;
    target.log(isTabular ? require('internal/console/table').drawTable(data, columns, state.inspectOptions(1)) : data);
  },
};
