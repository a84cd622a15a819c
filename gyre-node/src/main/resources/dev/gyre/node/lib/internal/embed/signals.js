// The signals that an embedded program sends to itself. They never reach the JVM's process.
const { signals } = require('internal/os-constants');
const real = require('internal/process/signals');

const KILLED = 128;
const HARMLESS = 'SIGCHLD SIGCONT SIGPIPE SIGSTOP SIGTSTP SIGTTIN SIGTTOU SIGURG SIGUSR1 SIGWINCH SIGXFSZ'.split(' ');

const die = (number) => binding('Process').exit(KILLED + number);

function deliver(number) {
  const names = Object.keys(signals).filter((name) => signals[name] === number);
  const heard = names.filter((name) => process.listenerCount(name) > 0);
  if (number === signals.SIGKILL || (heard.length === 0 && !HARMLESS.includes(names[0]))) die(number);
  for (const name of heard) require('timers').setImmediate(() => process.emit(name, name, number));
}

function kill(pid, signal = 'SIGTERM') {
  if (Number(pid) !== process.pid) return real.kill(pid, signal);
  if (signal !== 0) deliver(real.signalNumber(signal));
  return true;
}

module.exports = { kill, abort: () => die(signals.SIGABRT) };
