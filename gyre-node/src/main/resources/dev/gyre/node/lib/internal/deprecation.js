const warned = new Set();

function warnOnce(code, message) {
  if (warned.has(code)) return;
  warned.add(code);
  process.emitWarning(message, 'DeprecationWarning', code);
}

function isCalledFromPackage() {
  const { prepareStackTrace, stackTraceLimit } = Error;
  try {
    Object.assign(Error, { prepareStackTrace: undefined, stackTraceLimit: 20 });
    const frames = new Error().stack.split('\n').slice(1);
    const caller = frames.find((frame) => !/[ (]node:/.test(frame) && /:\d+\)?$/.test(frame));
    return /[\\/]node_modules[\\/]/.test(caller);
  } finally {
    Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  }
}

const MAX_LOOKS = 50;
const looks = new Map();

/** Users are not warned about packages, which they cannot mend. Stacks are costly, so only the first calls count. */
function warnOutsidePackages(code, message) {
  const count = looks.get(code) ?? 0;
  if (count >= MAX_LOOKS || warned.has(code)) return;
  looks.set(code, count + 1);
  if (!isCalledFromPackage()) warnOnce(code, message);
}

module.exports = { warnOnce, warnOutsidePackages };
