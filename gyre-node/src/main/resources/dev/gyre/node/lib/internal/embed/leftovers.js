// Tells a pooled call's own work from what earlier calls left behind, whose failure must not become this call's.
const { AsyncLocalStorage } = require('async_hooks');
const contexts = require('internal/async-context');
const host = binding('embed.Host');

const { enterContext } = contexts;
const callNumbers = new AsyncLocalStorage();
let latestCall = 0;
let lastTimersCall = 0;
let leftoverExited = false;

const isLeftover = () => (callNumbers.getStore() ?? latestCall) !== latestCall;

function beginCall() {
  // In this order, so that being stopped half way does not look like a leftover.
  enterContext(undefined);
  lastTimersCall = ++latestCall;
  callNumbers.enterWith(latestCall);
}

// Timers and immediates enter their contexts through this.
contexts.enterContext = (context) => {
  enterContext(context);
  lastTimersCall = callNumbers.getStore() ?? lastTimersCall;
};

// Java asks once it has unwound a callback, whose context is then still current. That of a promise job is lost,
// so the job is put down to the last timer that ran.
host.watchLeftovers(() => {
  const answer = leftoverExited || isLeftover() || lastTimersCall !== latestCall;
  leftoverExited = false;
  enterContext(undefined);
  return answer;
});

const { exit, _fatalException: fatalException } = process;

process.exit = (code) => {
  leftoverExited = isLeftover();
  return leftoverExited ? binding('Process').exit(1) : exit(code);
};

process._fatalException = (error, fromPromise) => {
  const isHeard = process.listenerCount('uncaughtException') > 0 || process.hasUncaughtExceptionCaptureCallback();
  if (isHeard || !isLeftover()) return fatalException(error, fromPromise);
  host.leftoverFailed(require('internal/util/inspect').inspect(error));
  return true;
};

module.exports = { beginCall };
