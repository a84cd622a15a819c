// run() of node:test: many files at once, reported one after another.
const { invalidArgType, invalidArgValue, notSupported } = require('internal/errors');
const { runFile } = require('internal/test/file-run');
const { toPattern } = require('internal/test/selection');
const { Tally } = require('internal/test/tally');
const validators = require('internal/validators');
const { resolve } = require('path');

const { validateAbortSignal, validateArray, validateInteger, validateNumber, validateObject } = validators;
const UNSUPPORTED = 'globalSetupPath inspectPort randomSeed randomize rerunFailuresFilePath watch'.split(' ');
const RUNNERS_OWN =
  /^--(test|experimental-test-coverage|test-(concurrency|coverage.*|isolation|reporter.*|shard)|eval|print|input-type|watch.*)$/;

function patternFlags(flag, patterns, name) {
  return [patterns ?? []].flat().map((pattern) => {
    if (typeof pattern !== 'string' && !require('util').types.isRegExp(pattern))
      throw invalidArgType(name, ['string', 'RegExp'], pattern);
    return `${flag}=${toPattern(String(pattern), name)}`;
  });
}

function flagsOf({ execArgv = [], forceExit, only, testNamePatterns, testSkipPatterns, timeout = Infinity }) {
  validateArray(execArgv, 'options.execArgv');
  if (timeout !== Infinity) validateNumber(timeout, 'options.timeout', 0, 2 ** 31 - 1);
  return [
    ...require('internal/flags').givenExcept(RUNNERS_OWN),
    ...patternFlags('--test-name-pattern', testNamePatterns, 'options.testNamePatterns'),
    ...patternFlags('--test-skip-pattern', testSkipPatterns, 'options.testSkipPatterns'),
    ...(only ? ['--test-only'] : []),
    ...(forceExit ? ['--test-force-exit'] : []),
    ...(timeout === Infinity ? [] : [`--test-timeout=${Math.ceil(timeout)}`]),
    ...execArgv,
  ];
}

function filesOf({ files, globPatterns, shard }, cwd) {
  if (files !== undefined) validateArray(files, 'options.files');
  if (globPatterns !== undefined) validateArray(globPatterns, 'options.globPatterns');
  if (files && globPatterns?.length > 0)
    throw invalidArgValue('options.globPatterns', globPatterns, "is not supported when specifying 'options.files'");
  const all = files ?? require('internal/test/discovery').findTestFiles(globPatterns ?? [], cwd);
  if (shard === undefined) return all;
  validateObject(shard, 'options.shard');
  validateInteger(shard.total, 'options.shard.total', 1);
  validateInteger(shard.index, 'options.shard.index', 1, shard.total);
  return all.filter((_file, index) => index % shard.total === shard.index - 1);
}

function limitOf(concurrency) {
  if (concurrency === true) return Math.max(require('os').availableParallelism() - 1, 1);
  if (concurrency == null || concurrency === false) return 1;
  validateInteger(concurrency, 'options.concurrency', 1);
  return concurrency;
}

/** Checks the options of `run()`, and finds the files. */
function planRun(options) {
  validateObject(options, 'options');
  const { argv = [], cwd = process.cwd(), env = process.env, isolation = 'process', signal } = options;
  const unsupported = UNSUPPORTED.find((name) => options[name] != null && options[name] !== false);
  if (unsupported) throw notSupported(`The option ${unsupported} of node:test's run()`);
  if (isolation !== 'process') throw notSupported(`The test isolation '${isolation}'`);
  validateArray(argv, 'options.argv');
  validateAbortSignal(signal, 'options.signal');
  const settings = { execArgv: flagsOf(options), argv, cwd, env, signal };
  const files = filesOf(options, cwd).map((name, index) => {
    return { nesting: 0, name, testId: index + 1, line: 1, column: 1, file: resolve(cwd, name) };
  });
  const coverage = options.coverage
    ? new (require('internal/test/coverage/measure').Coverage)(options, cwd, settings.execArgv)
    : undefined;
  // The processes would compete for the debugger's port.
  const isDebugged = require('internal/flags').hasAny(/^--inspect(-brk|-wait)?$/);
  return { files, settings, coverage, limit: isDebugged ? 1 : limitOf(options.concurrency) };
}

/** Resolves to whether the run was a success. */
async function carryOut({ files, settings, coverage, limit }, emit) {
  if (coverage) settings.env = coverage.start(settings.env);
  const tally = new Tally();
  const report = (type, data) => {
    if (type === 'test:pass' || type === 'test:fail') {
      tally.add(data);
      if (data.nesting === 0) data.testNumber = tally.counts.topLevel;
    }
    emit(type, data);
  };
  // A file's events are held until the files before it have ended.
  const runs = files.map((identity) => ({ identity, held: [], ended: Promise.withResolvers() }));
  const waiting = runs.values();
  const work = async (workerId) => {
    for (const run of waiting) {
      emit('test:dequeue', { ...run.identity, type: 'test' });
      await runFile(run.identity, settings, workerId, (...event) =>
        run.held ? run.held.push(event) : report(...event),
      );
      run.ended.resolve();
    }
  };
  for (const identity of files) emit('test:enqueue', { ...identity, type: 'test' });
  for (let id = 1; id <= Math.min(limit, runs.length); id++) work(id);
  for (const run of runs) {
    for (const event of run.held) report(...event);
    run.held = undefined;
    await run.ended.promise;
  }
  tally.conclude(emit, [], coverage?.finish());
  return tally.success;
}

function run(options = {}) {
  const plan = planRun(options);
  if (options.setup !== undefined) validators.validateFunction(options.setup, 'options.setup');
  const stream = new (require('stream').Readable)({ objectMode: true, read() {} });
  if (options.files === undefined && process.env.NODE_TEST_CONTEXT !== undefined) {
    // The search could find the calling file, which would search again.
    process.emitWarning('node:test run() is being called recursively within a test file. skipping running files.');
    plan.files = [];
  }
  const emit = (type, data) => {
    stream.emit(type, data);
    stream.push({ type, data });
  };
  Promise.try(() => options.setup?.(stream))
    .then(() => carryOut(plan, emit))
    .then(
      () => stream.push(null),
      (error) => stream.destroy(error),
    );
  return stream;
}

module.exports = { carryOut, planRun, run };
