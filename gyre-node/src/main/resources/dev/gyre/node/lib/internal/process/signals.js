// Signals as events of `process`, and process.kill().
const { codedError, invalidArgType } = require('internal/errors');
const { signals } = require('internal/os-constants');

const native = () => binding('process.Signals');
const watches = new Set();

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
  if (number === undefined || watches.has(number) || !require('internal/worker/thread').isMainThread) return;
  // Some signals have two names.
  const names = Object.keys(signals).filter((other) => signals[other] === number);
  const emit = () => names.forEach((each) => process.emit(each, each, number));
  callingSystem('uv_signal_start', () => native().watch(number, emit));
  watches.add(number);
}

function listenerRemoved(name) {
  const number = signals[name];
  const isHeard = Object.keys(signals).some((each) => signals[each] === number && process.listenerCount(each) > 0);
  if (!isHeard && watches.delete(number)) native().unwatch(number);
}

const FATAL = ['SIGHUP', 'SIGINT', 'SIGQUIT', 'SIGABRT', 'SIGKILL', 'SIGUSR2', 'SIGALRM', 'SIGTERM'];

/** Packages that clean up on a signal then send it again, to die of it. */
function saveRecordingsIfFatal(pid, number) {
  const isFatal = !watches.has(number) && FATAL.some((name) => signals[name] === number);
  if (isFatal && (pid === 0 || Math.abs(pid) === process.pid)) require('internal/inspector/start').recorder?.finish();
}

function kill(pid, signal) {
  if (pid == null || Number(pid) !== (pid | 0)) throw invalidArgType('pid', 'number', pid);
  const number = signal === (signal | 0) ? signal : signals[signal || 'SIGTERM'];
  if (number === undefined) throw unknownSignal(signal);
  if (require.isLoaded('internal/inspector/start')) saveRecordingsIfFatal(Number(pid), number);
  callingSystem('kill', () => native().kill(Number(pid), number));
  return true;
}

/** The number of a signal that is given by name, in any case, or by number. */
function signalNumber(signal) {
  const number = typeof signal === 'string' ? signals[signal.toUpperCase()] : signal;
  if (!Object.values(signals).includes(number)) throw unknownSignal(signal);
  return number;
}

module.exports = { kill, listenerAdded, listenerRemoved, shortError, signalNumber };
