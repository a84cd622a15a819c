const { invalidArgType } = require('internal/errors');
const { createNodeEntry } = require('internal/perf/entries');
const { announce, now } = require('internal/perf/timeline');
const { validateFunction, validateObject } = require('internal/validators');

function timerify(fn, options = {}) {
  validateFunction(fn, 'fn');
  validateObject(options, 'options');
  const { histogram } = options;
  if (histogram !== undefined && typeof histogram?.record !== 'function')
    throw invalidArgType('options.histogram', 'RecordableHistogram', histogram);

  function timerified(...args) {
    const start = now();
    function report() {
      const duration = now() - start;
      histogram?.record(Math.max(1, Math.ceil(duration * 1e6)));
      announce(Object.assign(createNodeEntry(fn.name, 'function', start, duration, args), args));
    }
    const result = new.target ? Reflect.construct(fn, args) : Reflect.apply(fn, this, args);
    if (!new.target && typeof result?.finally === 'function') return result.finally(report);
    report();
    return result;
  }
  return Object.defineProperties(timerified, {
    length: { value: fn.length, enumerable: true },
    name: { value: `timerified ${fn.name}`, enumerable: true },
  });
}

module.exports = { timerify };
