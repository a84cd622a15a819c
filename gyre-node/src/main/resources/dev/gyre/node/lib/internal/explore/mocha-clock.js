// Gives mocha the runner's clock of patience.js. Its files take the timers and `Date` from the globals as they load.
const { join } = require('path');
const patience = require('internal/explore/patience');

const FILES = ['lib/runnable.js', 'lib/stats-collector.js'];

class RunnersDate extends Date {
  constructor() {
    super(patience.now());
  }
}

/** `folder` is that of the package, none of which may have been loaded. */
exports.lendClock = (folder) => {
  const loader = require('internal/modules/cjs').moduleInDirectory(folder, 'mocha');
  const own = { Date, setTimeout, clearTimeout };
  Object.assign(globalThis, {
    Date: RunnersDate,
    setTimeout: patience.setTimeout,
    clearTimeout: patience.clearTimeout,
  });
  try {
    for (const file of FILES) if (require('fs').existsSync(join(folder, file))) loader.require(join(folder, file));
  } finally {
    Object.assign(globalThis, own);
  }
};

/** For a program that may be mocha's own command. */
exports.lendClockIfMocha = (file) => {
  const real = require('fs').existsSync(file) ? require('fs').realpathSync(file) : '';
  const [folder] = /^.*\/node_modules\/mocha(?=\/(bin|lib\/cli)\/)/s.exec(real) ?? [];
  if (folder) exports.lendClock(folder);
};
