const { EventTarget } = require('internal/event-target');
const { now } = require('internal/perf/timeline');

const errors = () => require('internal/errors');
const entries = () => require('internal/perf/entries');
const timeOrigin = Date.now() - now();
let isMade = false;

class Performance extends EventTarget {
  constructor() {
    if (isMade) throw errors().illegalConstructor();
    super();
    isMade = true;
  }

  get timeOrigin() {
    return timeOrigin;
  }

  now() {
    return now();
  }

  mark(...args) {
    return entries().mark(...args);
  }

  measure(name, startOrOptions, endMark) {
    return entries().measure(name, startOrOptions, endMark);
  }

  clearMarks(name) {
    entries().clear(name, 'mark');
  }

  clearMeasures(name) {
    entries().clear(name, 'measure');
  }

  markResourceTiming(...args) {
    return require('internal/perf/resources').markResourceTiming(...args);
  }

  clearResourceTimings(name) {
    entries().clear(name, 'resource');
  }

  setResourceTimingBufferSize(size) {
    require('internal/perf/resources').setBufferSize(size);
  }

  getEntries() {
    return entries().find();
  }

  getEntriesByName(name, type) {
    if (arguments.length === 0) throw errors().missingArgs('name');
    return entries().find(`${name}`, type);
  }

  getEntriesByType(type) {
    if (arguments.length === 0) throw errors().missingArgs('type');
    return entries().find(undefined, `${type}`);
  }

  timerify(fn, options) {
    return require('internal/perf/timerify').timerify(fn, options);
  }

  eventLoopUtilization(later, earlier) {
    return require('internal/perf/utilization').eventLoopUtilization(later, earlier);
  }

  toJSON() {
    return { timeOrigin, eventLoopUtilization: this.eventLoopUtilization() };
  }
}
Object.defineProperty(Performance.prototype, Symbol.toStringTag, { value: 'Performance', configurable: true });

module.exports = { Performance, performance: new Performance() };
