const { PerformanceObserver, createHistogram, performance: imported } = require('node:perf_hooks');

console.log(imported === performance, performance.now() > 0, performance.timeOrigin <= Date.now());

new PerformanceObserver((list, observer) => {
  console.log('observed', list.getEntries().map((entry) => `${entry.entryType} ${entry.name}`));
  observer.disconnect();
}).observe({ entryTypes: ['measure', 'function'] });

console.log(performance.mark('start', { startTime: 1 }).toJSON());
performance.mark('end', { startTime: 4 });
console.log(performance.measure('between', 'start', 'end').toJSON());
console.log(performance.measure('back', { end: 'end', duration: 2 }).startTime);
console.log(performance.getEntries().map((entry) => entry.name));
performance.clearMarks('start');
console.log(performance.getEntriesByType('mark').length, performance.getEntriesByName('between').length);
try {
  performance.measure('broken', 'start');
} catch (error) {
  console.log(error.name, error.message);
}

const histogram = createHistogram();
const timed = performance.timerify(function double(n) { return 2 * n; }, { histogram });
console.log(timed(21), timed.name, histogram.count);

const timing = { startTime: 1, endTime: 5, encodedBodySize: 10, decodedBodySize: 20 };
const resource = performance.markResourceTiming(timing, 'http://localhost/', 'fetch', globalThis, '', {}, 200);
console.log(resource.duration, resource.transferSize, resource.responseStatus, performance.getEntriesByType('resource').length);
