// The engine reads the machine's own clock and randomness, so a simulated program gets stand-ins for them.
const { simulatedNow, simulatedRandom } = binding('Process');

const hidden = (value) => ({ value, writable: true, configurable: true });

function simulateDate(global) {
  const RealDate = global.Date;
  function Date(...args) {
    if (new.target === undefined) return new RealDate(simulatedNow()).toString();
    return Reflect.construct(RealDate, args.length === 0 ? [simulatedNow()] : args, new.target);
  }
  const { now } = { now: () => simulatedNow() };
  Object.defineProperties(Date, {
    length: { value: RealDate.length },
    prototype: { value: RealDate.prototype, writable: false },
    now: hidden(now),
    parse: hidden(RealDate.parse),
    UTC: hidden(RealDate.UTC),
  });
  Object.setPrototypeOf(Date, global.Function.prototype);
  RealDate.prototype.constructor = global.Date = Date;
}

/** A format that is given no date shows the present. */
function simulateFormats({ prototype }) {
  const orNow = (date) => (date === undefined ? simulatedNow() : date);
  const realFormat = Object.getOwnPropertyDescriptor(prototype, 'format').get;
  const realParts = prototype.formatToParts;
  const formats = new WeakMap();
  const { get, formatToParts } = {
    get() {
      const format = realFormat.call(this);
      if (!formats.has(format)) formats.set(format, (date) => format(orNow(date)));
      return formats.get(format);
    },
    formatToParts(date) {
      return realParts.call(this, orNow(date));
    },
  };
  Object.defineProperties(prototype, { format: { get }, formatToParts: hidden(formatToParts) });
}

/** For the main context, and for each of `vm`'s. */
function simulate(global) {
  const { random } = { random: () => simulatedRandom() };
  simulateDate(global);
  simulateFormats(global.Intl.DateTimeFormat);
  global.Math.random = random;
}

simulate(globalThis);

// Programs put their id in names and logs, which must be the same in every run.
const fixed = (value) => ({ ...hidden(value), enumerable: true });
Object.defineProperties(require('process'), { pid: fixed(1000), ppid: fixed(999) });

module.exports = { simulate };
