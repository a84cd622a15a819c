// Under --inspect-brk, a replay pauses at the test's first line rather than at the runner's.
const isAsked = require('internal/flags').has('--inspect-brk');
if (isAsked) require('internal/modules/files').loads.pause = undefined;

/** It takes a breakpoint: an async function's next call would be the simulation's own promise hook. */
exports.pauseIn = (fn) => {
  if (!isAsked || typeof fn !== 'function') return;
  const session = new (require('inspector').Session)();
  session.connect();
  session.post('Debugger.enable');
  globalThis.testToPauseIn = fn;
  session.post('Runtime.evaluate', { expression: 'testToPauseIn' }, (error, { result }) =>
    session.post('Debugger.setBreakpointOnFunctionCall', { objectId: result.objectId }),
  );
  delete globalThis.testToPauseIn;
};
