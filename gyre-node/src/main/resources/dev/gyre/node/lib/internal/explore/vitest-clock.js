// Gives vitest the runner's clock of patience.js, so that its own timing adds no choices and fails no test.
const { setTimeout } = require('timers');
const patience = require('internal/explore/patience');
const { lendGlobals } = require('internal/explore/worker-adapter');
const { callersOf } = require('internal/util/call-sites');

const VITEST_FILE = /[/]node_modules[/](vite|vitest|@vitest)[/]/;
/** vitest gathers its reports of progress for this long. Nobody reads them here, so the timer is left out. */
const REPORT_MILLIS = 100;

/** vitest shares its globals with the tests, so only the caller tells whose reading it is. */
function shareClock(clock) {
  const readOwn = clock.now.bind(clock);
  const offset = readOwn() - patience.now();
  clock.now = function now() {
    return VITEST_FILE.test(callersOf(now, 1)[0]?.getFileName()) ? offset + patience.now() : readOwn();
  };
}

/** `load()` imports the worker, which takes the timer for its reports from the globals. */
exports.lendClock = async (load) => {
  shareClock(Date);
  shareClock(performance);
  const giveBack = lendGlobals(globalThis, {
    setTimeout: (run, millis, ...rest) => (millis === REPORT_MILLIS ? undefined : setTimeout(run, millis, ...rest)),
  });
  try {
    return await load();
  } finally {
    giveBack();
  }
};

function setSafeTimeout(expire, millis) {
  // The pause between the tries of expect.poll() is no time-out.
  if (callersOf(setSafeTimeout, 3).some((site) => site.getFunctionName() === 'delay'))
    return setTimeout(expire, millis);
  const timer = patience.setTimeout(expire, millis);
  // A real worker is kept alive by its channel, and so reaches a time-out that it has unreferenced.
  timer.unref = () => timer;
  return timer;
}

/** Time-outs use the timers that vitest has put aside, where no fake can replace them. */
exports.lendSafeTimers = () => {
  const key = Object.getOwnPropertySymbols(globalThis).find(({ description }) => description === 'vitest:SAFE_TIMERS');
  Object.assign(globalThis[key], { setTimeout: setSafeTimeout, clearTimeout: patience.clearTimeout });
};
