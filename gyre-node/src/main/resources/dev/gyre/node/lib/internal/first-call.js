/**
 * Keeps a function's first call off the timers' clock, because the engine then loads and compiles what it needs.
 * Only for a function that is quick from then on, and has no callback of the program's to run.
 */
function untimedAtFirst(work) {
  let isCold = true;
  return function (...args) {
    if (!isCold) return Reflect.apply(work, this, args);
    isCold = false;
    return require.untimed(Reflect.apply, work, this, args);
  };
}

module.exports = { untimedAtFirst };
