// spawn() and fork().
const EventEmitter = require('events');
const { clearTimeout, setTimeout } = require('timers');
const { ChildProcess } = require('internal/child-process/child');
const { checkLimits, checkedPath, killSignalOf, refuseNul, spawnOptions } = require('internal/child-process/options');
const { expandStdio } = require('internal/child-process/slots');
const { AbortError, codedError } = require('internal/errors');
const { validateAbortSignal, validateArray, validateObject } = require('internal/validators');

function killOnAbort(child, signal, killSignal) {
  const abort = () =>
    child.kill(killSignal) && child.emit('error', new AbortError(undefined, { cause: signal.reason }));
  if (signal.aborted) {
    process.nextTick(abort);
    return;
  }
  const listening = EventEmitter.addAbortListener(signal, abort);
  child.once('exit', () => listening[Symbol.dispose]());
}

function spawn(file, args, given) {
  const options = spawnOptions(file, args, given);
  checkLimits({ timeout: options.timeout });
  validateAbortSignal(options.signal, 'options.signal');
  const killSignal = killSignalOf(options);
  const child = new ChildProcess();
  if (require.isLoaded('diagnostics_channel')) {
    require('diagnostics_channel').channel('child_process').publish({ process: child });
  }
  child.spawn(options);
  if (options.timeout > 0 && child.pid !== undefined) {
    const timer = setTimeout(() => child.kill(killSignal), options.timeout);
    child.once('exit', () => clearTimeout(timer));
  }
  if (options.signal) killOnAbort(child, options.signal, killSignal);
  return child;
}

/** This program's flags, without the code of --eval, which would run in place of the module. */
function inheritedFlags() {
  const takesCode = (flag) => ['-e', '--eval', '-p', '--print', '-pe'].includes(flag);
  const flags = process.execArgv;
  return flags.filter((flag, i) => !takesCode(flag) && !takesCode(flags[i - 1]) && !/^--(eval|print)=/.test(flag));
}

function fork(modulePath, second, third) {
  const path = checkedPath(modulePath, 'modulePath');
  const hasOptionsSecond = typeof second === 'object' && second !== null && !Array.isArray(second);
  const [args, given] = hasOptionsSecond ? [[], second] : [second ?? [], third ?? {}];
  validateArray(args, 'args');
  validateObject(given, 'options');
  const options = { __proto__: null, ...given, shell: false };
  const execPath = refuseNul(options.execPath || process.execPath, 'options.execPath');
  const execArgv = options.execArgv || inheritedFlags();
  if (!Array.isArray(options.stdio)) {
    const word = typeof options.stdio === 'string' ? options.stdio : options.silent ? 'pipe' : 'inherit';
    options.stdio = [...expandStdio(word), 'ipc'];
  } else if (!options.stdio.includes('ipc')) {
    const message = "Forked processes must have an IPC channel, missing value 'ipc' in options.stdio";
    throw codedError(Error, 'ERR_CHILD_PROCESS_IPC_REQUIRED', message);
  }
  return spawn(execPath, [...execArgv, path, ...args], options);
}

module.exports = { fork, spawn };
