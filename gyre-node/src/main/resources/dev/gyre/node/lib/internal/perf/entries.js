const { codedError, illegalConstructor, missingArgs } = require('internal/errors');
const { announce, now } = require('internal/perf/timeline');
const { validateNumber, validateObject, validateString } = require('internal/validators');

const INTERNAL = Symbol('made by the runtime');
/** The marks and measures that have not been cleared. */
let kept = [];

const cloned = (detail) => (detail == null ? null : require('internal/serialization').structuredClone(detail));

function checkedTimestamp(time, name) {
  validateNumber(time, name);
  if (time < 0) throw codedError(TypeError, 'ERR_PERFORMANCE_INVALID_TIMESTAMP', `${time} is not a valid timestamp`);
  return time;
}

class PerformanceEntry {
  #fields;

  constructor(key, fields) {
    if (key !== INTERNAL) throw illegalConstructor();
    this.#fields = fields;
  }

  get name() {
    return this.#fields.name;
  }

  get entryType() {
    return this.#fields.entryType;
  }

  get startTime() {
    return this.#fields.startTime;
  }

  get duration() {
    return this.#fields.duration;
  }

  get detail() {
    return this.#fields.detail;
  }

  toJSON() {
    return { ...this.#fields };
  }

  [Symbol.for('nodejs.util.inspect.custom')](depth, options, inspect) {
    if (depth < 0) return this;
    return `${this.constructor.name} ${inspect(this.toJSON(), { ...options, depth: options.depth == null ? null : options.depth - 1 })}`;
  }
}

class PerformanceMark extends PerformanceEntry {
  constructor(name, options) {
    if (arguments.length === 0) throw missingArgs('name');
    if (options != null) validateObject(options, 'options');
    const startTime = checkedTimestamp(options?.startTime ?? now(), 'startTime');
    super(INTERNAL, { name: `${name}`, entryType: 'mark', startTime, duration: 0, detail: cloned(options?.detail) });
  }
}

class PerformanceMeasure extends PerformanceEntry {}
class PerformanceNodeEntry extends PerformanceEntry {}

for (const { name, prototype } of [PerformanceMark, PerformanceMeasure]) {
  Object.defineProperty(prototype, Symbol.toStringTag, { value: name, configurable: true });
}

function createNodeEntry(name, entryType, startTime, duration, detail) {
  return new PerformanceNodeEntry(INTERNAL, { name, entryType, startTime, duration, detail });
}

function keep(entry) {
  kept.push(entry);
  announce(entry);
  return entry;
}

function timeOf(markOrTime) {
  if (markOrTime === undefined) return undefined;
  if (typeof markOrTime === 'number') return checkedTimestamp(markOrTime, 'startTime');
  const mark = kept.findLast(({ entryType, name }) => entryType === 'mark' && name === `${markOrTime}`);
  if (mark) return mark.startTime;
  const { DOMException } = require('internal/dom-exception');
  throw new DOMException(`The "${markOrTime}" performance mark has not been set`, 'SyntaxError');
}

function measure(name, startOrOptions, endMark) {
  validateString(name, 'name');
  const options = typeof startOrOptions === 'object' ? (startOrOptions ?? {}) : { start: startOrOptions };
  const refuse = (reason) => codedError(TypeError, 'ERR_PERFORMANCE_MEASURE_INVALID_OPTIONS', reason);
  const [start, end] = [timeOf(options.start), timeOf(options.end)];
  const { duration } = options;
  if (options === startOrOptions && endMark !== undefined && (start ?? end) !== undefined)
    throw refuse('endMark must not be specified');
  if (![start, end, duration].includes(undefined))
    throw refuse('Must not have options.start, options.end, and options.duration specified');
  const endTime = timeOf(endMark) ?? end ?? (start !== undefined && duration !== undefined ? start + duration : now());
  const startTime = start ?? (end !== undefined && duration !== undefined ? end - duration : 0);
  const fields = { name, entryType: 'measure', startTime, duration: endTime - startTime };
  return keep(new PerformanceMeasure(INTERNAL, { ...fields, detail: cloned(options.detail) }));
}

const matches = (entry, name, type) =>
  (name === undefined || entry.name === name) && (type === undefined || entry.entryType === type);

/** The entries of a list that have a name and a type, where given, the earliest first. */
const select = (entries, name, type) =>
  entries.filter((entry) => matches(entry, name, type)).sort((a, b) => a.startTime - b.startTime);

module.exports = {
  INTERNAL,
  PerformanceEntry,
  PerformanceMark,
  PerformanceMeasure,
  clear(name, type) {
    kept = kept.filter((entry) => !matches(entry, name === undefined ? name : `${name}`, type));
  },
  createNodeEntry,
  find: (name, type) => select(kept, name, type),
  keep,
  mark: (...args) => keep(new PerformanceMark(...args)),
  measure,
  select,
};
