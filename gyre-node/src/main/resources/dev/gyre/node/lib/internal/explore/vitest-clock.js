// Gives vitest the runner's clock of patience.js, so that its own timing adds no choices and fails no test.
const patience = require('internal/explore/patience');
const { lendGlobals } = require('internal/explore/worker-adapter');

/** vitest gathers its reports of progress for this long. Nobody reads them here, so the timer is left out. */
const REPORT_MILLIS = 100;

/** Its files take the clocks and the timers from the globals as they load. */
exports.lendClock = async (load) => {
  const { setTimeout } = globalThis;
  const epoch = Date.now() - patience.now();
  const lent = [
    lendGlobals(globalThis, {
      setTimeout: (run, millis, ...rest) => (millis === REPORT_MILLIS ? undefined : setTimeout(run, millis, ...rest)),
    }),
    lendGlobals(performance, { now: patience.now }),
    lendGlobals(Date, { now: () => epoch + patience.now() }),
  ];
  try {
    return await load();
  } finally {
    lent.forEach((giveBack) => giveBack());
  }
};

/** Time-outs use the timers that vitest has put aside, where no fake can replace them. */
exports.lendSafeTimers = () => {
  const key = Object.getOwnPropertySymbols(globalThis).find(({ description }) => description === 'vitest:SAFE_TIMERS');
  Object.assign(globalThis[key], { setTimeout: patience.setTimeout, clearTimeout: patience.clearTimeout });
};
