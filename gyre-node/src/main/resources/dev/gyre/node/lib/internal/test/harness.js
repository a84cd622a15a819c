// Ties the tree of tests to the process: what nothing catches, and the end of the run.

const { setImmediate } = require('timers');
const util = require('util');
const { SpecReporter } = require('internal/test/spec-reporter');
const { Root, running } = require('internal/test/test');

let root;

function blame(error, event) {
  const test = running.getStore() ?? root.innermostRunning();
  if (test !== root && !test.isFinished) {
    test.interrupt(error);
    return;
  }
  const culprit = test === root ? 'A resource' : `Test "${test.name}" at ${test.location}`;
  root.diagnostics.push(
    `Error: ${culprit} generated asynchronous activity after the test ended. This activity created the error ` +
      `"${error instanceof Error ? error : util.inspect(error)}" and would have caused the test to fail, but instead triggered an ${event} event.`,
  );
  process.exitCode = 1;
}

function start() {
  const reporter = new SpecReporter();
  root = new Root(reporter);
  const listeners = ['uncaughtException', 'unhandledRejection'].map((event) => [event, (error) => blame(error, event)]);
  for (const [event, listener] of listeners) process.on(event, listener);

  process.on('beforeExit', function finish() {
    const stuck = root.innermostRunning();
    if (stuck !== root) {
      stuck.cancel('Promise resolution is still pending but the event loop has already resolved');
      // One more turn, so that this is asked again after the remaining tests.
      setImmediate(() => {});
      return;
    }
    process.removeListener('beforeExit', finish);
    for (const [event, listener] of listeners) process.removeListener(event, listener);
    if (!reporter.summarize(root)) process.exitCode = 1;
  });
  process.on('exit', () => reporter.flush());
}

/** The suite or test inside which a new one is being declared. */
function currentParent() {
  if (root === undefined) start();
  const test = running.getStore();
  return test === undefined || test.isFinished ? root : test;
}

module.exports = { currentParent };
