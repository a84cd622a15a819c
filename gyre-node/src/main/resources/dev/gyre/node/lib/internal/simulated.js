// The engine reads the machine's own clock and randomness, so a simulated program gets stand-ins for them.
const { simulatedNow, simulatedRandom } = binding('Process');
const RealDate = globalThis.Date;
const hidden = (value) => ({ value, writable: true, configurable: true });

function Date(...args) {
  if (new.target === undefined) return new RealDate(simulatedNow()).toString();
  return Reflect.construct(RealDate, args.length === 0 ? [simulatedNow()] : args, new.target);
}

const { now, random } = { now: () => simulatedNow(), random: () => simulatedRandom() };
Object.defineProperties(Date, {
  length: { value: RealDate.length },
  prototype: { value: RealDate.prototype, writable: false },
  now: hidden(now),
  parse: hidden(RealDate.parse),
  UTC: hidden(RealDate.UTC),
});
RealDate.prototype.constructor = globalThis.Date = Date;
Math.random = random;

// Programs put their id in names and logs, which must be the same in every run.
const fixed = (value) => ({ ...hidden(value), enumerable: true });
Object.defineProperties(require('process'), { pid: fixed(1000), ppid: fixed(999) });
