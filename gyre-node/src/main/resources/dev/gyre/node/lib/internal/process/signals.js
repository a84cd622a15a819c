// Signals as events of `process`, and process.kill().
const { codedError, invalidArgType } = require('internal/errors');
const { signals } = require('internal/os-constants');

const native = () => binding('process.Signals');
const watches = new Map();

/** An error in the short form that Node gives to failures that concern no file. */
function shortError({ errno, code }, syscall) {
  return Object.assign(new Error(`${syscall} ${code}`), { errno, code, syscall });
}

/** Runs `action`, and gives a failed system call the name that it has in Node. */
function callingSystem(syscall, action) {
  try {
    return action();
  } catch (error) {
    throw error.syscall === undefined ? error : shortError(error, syscall);
  }
}

const unknownSignal = (signal) => codedError(TypeError, 'ERR_UNKNOWN_SIGNAL', `Unknown signal: ${signal}`);

function listenerAdded(name) {
  const number = signals[name];
  if (number === undefined || watches.has(name) || !require('internal/worker/thread').isMainThread) return;
  watches.set(name, callingSystem('uv_signal_start', () => native().watch(number, () => process.emit(name, name, number))));
}

function listenerRemoved(name) {
  if (!watches.has(name) || process.listenerCount(name) > 0) return;
  if (watches.get(name) !== undefined) native().unwatch(watches.get(name));
  watches.delete(name);
}

function kill(pid, signal) {
  if (pid == null || Number(pid) !== (pid | 0)) throw invalidArgType('pid', 'number', pid);
  const number = signal === (signal | 0) ? signal : signals[signal || 'SIGTERM'];
  if (number === undefined) throw unknownSignal(signal);
  callingSystem('kill', () => native().kill(Number(pid), number));
  return true;
}

/** The number of a signal that is given by name, in any case, or by number. */
function signalNumber(signal) {
  const number = typeof signal === 'string' ? signals[signal.toUpperCase()] : signal;
  if (!Object.values(signals).includes(number)) throw unknownSignal(signal);
  return number;
}

module.exports = { callingSystem, kill, listenerAdded, listenerRemoved, shortError, signalNumber };
