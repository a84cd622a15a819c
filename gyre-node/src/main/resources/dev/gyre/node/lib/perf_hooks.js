const { lazyProperties } = require('internal/lazy');

const PARTS = {
  'internal/perf/performance': ['Performance', 'performance'],
  'internal/perf/entries': ['PerformanceEntry', 'PerformanceMark', 'PerformanceMeasure'],
  'internal/perf/observer': ['PerformanceObserver', 'PerformanceObserverEntryList'],
  'internal/perf/histogram': ['createHistogram', 'monitorEventLoopDelay'],
  'internal/perf/resources': ['PerformanceResourceTiming'],
  'internal/perf/timerify': ['timerify'],
  'internal/perf/utilization': ['eventLoopUtilization'],
};
for (const id in PARTS) for (const name of PARTS[id]) lazyProperties(exports, { [name]: () => require(id)[name] });

const prefixed = (prefix, values) => Object.entries(values).map(([name, value]) => [prefix + name, value]);
exports.constants = Object.fromEntries([
  ...prefixed('NODE_PERFORMANCE_GC_', { MAJOR: 4, MINOR: 1, INCREMENTAL: 8, WEAKCB: 16 }),
  ...prefixed('NODE_PERFORMANCE_GC_FLAGS_', {
    NO: 0,
    CONSTRUCT_RETAINED: 2,
    FORCED: 4,
    SYNCHRONOUS_PHANTOM_PROCESSING: 8,
    ALL_AVAILABLE_GARBAGE: 16,
    ALL_EXTERNAL_MEMORY: 32,
    SCHEDULE_IDLE: 64,
  }),
]);
