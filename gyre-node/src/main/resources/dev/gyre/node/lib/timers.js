const { lazyProperties } = require('internal/lazy');
const { checkCallback } = require('internal/scheduling');
const { Timeout, timeoutById } = require('internal/timers/timeout');
const { Immediate } = require('internal/timers/immediate');

function setTimeout(callback, after, ...args) {
  checkCallback(callback);
  return new Timeout(callback, after, args, false);
}

function setInterval(callback, repeat, ...args) {
  checkCallback(callback);
  return new Timeout(callback, repeat, args, true);
}

function setImmediate(callback, ...args) {
  checkCallback(callback);
  return new Immediate(callback, args);
}

function clearTimeout(timer) {
  const timeout = typeof timer === 'number' || typeof timer === 'string' ? timeoutById(timer) : timer;
  if (timeout instanceof Timeout) timeout.close();
}

function clearInterval(timer) {
  clearTimeout(timer);
}

function clearImmediate(immediate) {
  if (immediate instanceof Immediate) immediate[Symbol.dispose]();
}

for (const schedule of [setTimeout, setImmediate]) {
  const get = () => require('timers/promises')[schedule.name];
  Object.defineProperty(schedule, Symbol.for('nodejs.util.promisify.custom'), { get, enumerable: true });
}

module.exports = { setTimeout, clearTimeout, setImmediate, clearImmediate, setInterval, clearInterval };
lazyProperties(module.exports, { promises: () => require('timers/promises') });
