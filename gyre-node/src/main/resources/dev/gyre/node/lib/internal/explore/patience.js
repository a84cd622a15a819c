// A test runner's own clock. Its time-outs hold in the usual order. Once the search has delayed anything they are put
// off, so far that only a test that hangs reaches them.
const { graceMillis, peekMillis, request } = binding('explore.Link');
// Taken now, before a test can mock them.
const { clearTimeout, setTimeout } = require('timers');
const { now: readClock } = Date;

const LONGEST_MILLIS = 2 ** 31 - 1;
const extensions = new WeakMap();
let lastReading = 0;

/** Only a whole program's schedule counts its runner's readings of the clock among the choices. */
exports.isUnnoticed = request() !== undefined;
const read = exports.isUnnoticed ? peekMillis : readClock;

exports.setTimeout = (expire, millis) => {
  const timer = setTimeout(() => {
    const grace = Math.min(graceMillis(), LONGEST_MILLIS);
    if (grace === 0) expire();
    else extensions.set(timer, setTimeout(expire, grace));
  }, millis);
  return timer;
};

exports.clearTimeout = (timer) => {
  clearTimeout(timer);
  clearTimeout(extensions.get(timer));
};

/** Milliseconds, for a runner that also fails a test by its duration. It stands still once anything was delayed. */
exports.now = () => {
  const reading = read();
  if (graceMillis() === 0) lastReading = reading;
  return lastReading;
};
