// Ties the tree of tests to the process: what nothing catches, and the end of the run.

const { setImmediate } = require('timers');
const util = require('util');
const flags = require('internal/flags');
const { Announcer } = require('internal/test/announcer');
const { formatted, openOutputs } = require('internal/test/outputs');
const { Selection } = require('internal/test/selection');
const { Root, running } = require('internal/test/test');

let root;
/** What `gyre explore --test` puts in the place of a runner. */
let steering;

function blame(error, event) {
  const test = running.getStore() ?? root.innermostRunning();
  if (test !== root && !test.isFinished) {
    test.interrupt(error, event);
    return;
  }
  const culprit = test === root ? 'A resource' : `Test "${test.name}" at ${test.location}`;
  root.diagnostics.push(
    `Error: ${culprit} generated asynchronous activity after the test ended. This activity created the error ` +
      `"${error instanceof Error ? error : util.inspect(error)}" and would have caused the test to fail, but instead triggered an ${event} event.`,
  );
  process.exitCode = 1;
}

/** The variable names the runner, since a test's own children inherit it. */
const isRunnersChild = () =>
  process.env.GYRE_TEST_RUNNER !== undefined && process.env.GYRE_TEST_RUNNER === `${process.ppid}`;

function selectionOfFlags(hasRunner) {
  const withoutFlag = hasRunner || steering ? 'ignored' : 'if-marked';
  return new (steering?.Selection ?? Selection)({
    names: flags.values('--test-name-pattern'),
    skips: flags.values('--test-skip-pattern'),
    only: flags.has('--test-only') ? 'required' : withoutFlag,
  });
}

function conclude(emit, hasRunner) {
  const { announcer, selection, diagnostics } = root;
  const { tally } = announcer;
  if (root.failure) announcer.rootFailed(root);
  if (flags.has('--test-update-snapshots'))
    require('internal/test/snapshots').saveSnapshots(
      tally.success && !selection.hasLeftOut && tally.counts.skipped === 0,
    );
  if (!tally.success) process.exitCode = 1;
  if (hasRunner) {
    for (const message of diagnostics) emit('test:diagnostic', { nesting: 0, message, level: 'info' });
    emit('test:summary', { ...tally.summary, file: process.argv[1] });
  } else {
    tally.conclude(emit, diagnostics);
  }
}

function start() {
  const hasRunner = isRunnersChild();
  const outputs = hasRunner
    ? formatted(require('internal/test/wire').format, (text) => require('internal/stdio').write(1, text))
    : openOutputs();
  const listeners = ['uncaughtException', 'unhandledRejection'].map((event) => [event, (error) => blame(error, event)]);
  let written;

  function finish() {
    process.removeListener('beforeExit', onEmptyLoop);
    for (const [event, listener] of listeners) process.removeListener(event, listener);
    conclude(outputs.emit, hasRunner);
    written = Promise.resolve(outputs.end());
  }

  function onEmptyLoop() {
    const stuck = root.innermostRunning();
    if (stuck === root) return finish();
    stuck.cancel('Promise resolution is still pending but the event loop has already resolved');
    // One more turn, so that this is asked again after the remaining tests.
    setImmediate(() => {});
  }

  function forceExit() {
    if (written || !root.isIdle) return;
    finish();
    written.then(() => process.exit());
  }

  const exitIfForced = flags.has('--test-force-exit') ? () => setImmediate(forceExit) : undefined;
  root = new Root({
    announcer: new Announcer(outputs.emit),
    selection: selectionOfFlags(hasRunner),
    defaultTimeout: Number(flags.value('--test-timeout')) || Infinity,
    onIdle: steering?.onIdle ?? exitIfForced,
  });
  steering?.onStart(finish);
  for (const [event, listener] of listeners) process.on(event, listener);
  process.on('beforeExit', onEmptyLoop);
}

/** The suite or test inside which a new one is being declared. */
function currentParent() {
  if (root === undefined) start();
  const test = running.getStore();
  return test === undefined || test.isFinished ? root : test;
}

module.exports = { currentParent, steer: (given) => void (steering = given) };
