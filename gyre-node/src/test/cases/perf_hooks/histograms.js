const { createHistogram, monitorEventLoopDelay, performance } = require('node:perf_hooks');

const histogram = createHistogram({ highest: 1000 });
console.log(histogram.toJSON(), histogram.minBigInt);
for (const value of [1, 2, 3, 4, 10n, 100, 1e9]) histogram.record(value);
const { count, min, max, mean, exceeds, stddev } = histogram;
console.log({ count, min, max, mean, exceeds }, stddev.toFixed(3), histogram.percentile(50), histogram.percentiles);
histogram.reset();
console.log(histogram.count);

const delay = monitorEventLoopDelay({ resolution: 1 });
console.log(delay.enable(), delay.enable());
const before = performance.eventLoopUtilization();
const poll = setInterval(() => {
  const { idle, utilization } = performance.eventLoopUtilization(before);
  if (delay.count < 2 || idle === 0) return;
  clearInterval(poll);
  console.log(delay.disable(), delay.min > 0, utilization > 0 && utilization < 1);
}, 5);
