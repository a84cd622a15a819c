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

const waits = () => binding('worker.Waits');
const family = () => binding('worker.Ports').family;
const integer = (value) => Math.trunc(value) || 0;
const firstByte = (array, index) =>
  new Uint8Array(array.buffer, array.byteOffset + integer(index) * array.BYTES_PER_ELEMENT, 1);

/** One thread runs at a time, so each of these must let the others run. The real ones check the arguments. */
function simulateAtomics(Atomics) {
  const { wait, notify } = Atomics;
  const ownWays = {
    wait(array, index, value, timeout) {
      if (wait(array, index, value, 0) === 'not-equal') return 'not-equal';
      const millis = Number.isNaN(Number(timeout)) ? Infinity : Number(timeout);
      return waits().wait(family(), firstByte(array, index), millis) ? 'ok' : 'timed-out';
    },
    notify(array, index, count) {
      notify(array, index, 0);
      const most = count === undefined ? Infinity : Math.max(0, integer(count));
      const woken = waits().notify(family(), firstByte(array, index), most);
      return woken + notify(array, index, most - woken);
    },
  };
  for (const name of 'add and compareExchange exchange load notify or store sub wait xor'.split(' ')) {
    const operation = ownWays[name] ?? Atomics[name];
    const { [name]: shared } = {
      [name](...args) {
        waits().beforeAccess();
        return operation(...args);
      },
    };
    Atomics[name] = Object.defineProperty(shared, 'length', { value: operation.length });
  }
}

/** For the main context, and for each of `vm`'s. */
function simulate(global) {
  const { random } = { random: () => simulatedRandom() };
  simulateDate(global);
  simulateFormats(global.Intl.DateTimeFormat);
  simulateAtomics(global.Atomics);
  global.Math.random = random;
}

simulate(globalThis);

module.exports = { simulate };
