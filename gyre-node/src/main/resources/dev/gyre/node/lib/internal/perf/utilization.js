const { now } = require('internal/perf/timeline');

// The loop keeps no account of its waits until it is asked for one, so the count starts here.
const { idleNanos } = binding('util.IdleTime');
const start = now();

function total() {
  const idle = idleNanos() / 1e6;
  return { idle, active: now() - start - idle };
}

/** Since `first`, if given; or from `second` to `first`. */
function eventLoopUtilization(first, second) {
  const [later, earlier] = second ? [first, second] : [total(), first ?? { idle: 0, active: 0 }];
  const idle = later.idle - earlier.idle;
  const active = later.active - earlier.active;
  return { idle, active, utilization: active / (idle + active) || 0 };
}

module.exports = { eventLoopUtilization };
