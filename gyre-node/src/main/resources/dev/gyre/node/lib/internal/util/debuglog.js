const wanted = process.env.NODE_DEBUG;

function isWanted(section) {
  if (!wanted) return false;
  const pattern = wanted
    .replace(/[^\w*,]/g, '\\$&')
    .replaceAll('*', '.*')
    .replaceAll(',', '|');
  return new RegExp(`^(?:${pattern})$`, 'i').test(section);
}

function debuglog(section, onFirstUse) {
  const enabled = isWanted(section);
  function write(...args) {
    if (!enabled) return;
    const stdio = require('internal/stdio');
    const { formatWithOptions, inspect } = require('internal/util/inspect');
    const options = { colors: stdio.hasColors(2) };
    stdio.write(
      2,
      `${section.toUpperCase()} ${inspect(process.pid, options)}: ${formatWithOptions(options, ...args)}\n`,
    );
  }
  function logger(...args) {
    const notify = onFirstUse;
    onFirstUse = undefined;
    if (typeof notify === 'function') notify(write);
    write(...args);
  }
  for (const fn of [write, logger])
    Object.defineProperty(fn, 'enabled', { get: () => enabled, enumerable: true, configurable: true });
  return logger;
}

module.exports = { debug: debuglog, debuglog };
