// vitest under `gyre explore --test`. A run is one of vitest's workers, whose pool this file plays.
const { EventEmitter, once } = require('events');
const { resolve } = require('path');
const link = require('internal/explore/link');
const { importDynamically } = require('internal/modules/esm');
const { lendClock, lendSafeTimers } = require('internal/explore/vitest-clock');
const { SourceMaps } = require('internal/explore/vitest-maps');
const adapter = require('internal/explore/worker-adapter');

const ask = require('internal/explore/toolchain/client').connect('vitest');
const { request } = link;
const file = request.test?.file ?? request.part;
const STEERED_RUNNER = 'gyre:runner';
/** The worker's other calls only report, and get an empty answer. */
const NEEDS_VITE = ['fetch', 'resolve', 'transform', 'resolveSnapshotPath'];
const maps = new SourceMaps();
let hasBegun = false;

function begin() {
  hasBegun = true;
  link.begin();
}

const fail = (error, within) => adapter.fail(maps.applyTo(error), within);

function* testsIn(suite, names = []) {
  for (const task of suite.tasks) {
    if (task.type === 'suite') yield* testsIn(task, [...names, task.name]);
    else yield { test: task, id: link.identify(file, [...names, task.name]) };
  }
}

function list(root, tests) {
  for (const { test, id } of tests) {
    const line = test.location ? maps.lineOf(root.filepath, test.location) : 0;
    const skip = test.mode === 'todo' ? 'it is marked todo' : test.mode === 'skip' ? 'vitest skips it' : undefined;
    link.found(id, { line, skip });
  }
  link.listed();
}

/** Gives whether anything is left. A suite with nothing must not run its hooks. */
function keepOnly(suite, kept) {
  suite.tasks = suite.tasks.filter((task) => (task.type === 'suite' ? keepOnly(task, kept) : kept.has(task)));
  return suite.tasks.length > 0;
}

function keepWanted(root, tests) {
  const index = tests.findIndex(({ id }) => link.isWanted(id));
  if (index < 0) link.lost();
  const kept = tests.slice(request.test.company === 'NONE' ? index : 0, index + 1);
  keepOnly(root, new Set(kept.map(({ test }) => test)));
  // A second try would hide the very failure that is sought.
  return Object.assign(tests[index].test, { retry: 0, repeats: 0 });
}

async function runGlobalSetUps(files, modules, config) {
  const { providedContext } = globalThis.__vitest_worker__;
  const project = {
    config,
    name: config.name,
    provide: (key, value) => void (providedContext[key] = value),
    onTestsRerun() {},
  };
  for (const setUp of files) {
    const exported = await modules.import(setUp);
    await (exported.default ?? exported.setup)?.(project);
  }
}

const steered = (Runner, setUp) =>
  class extends Runner {
    #wanted;

    async onBeforeCollect(...args) {
      await setUp();
      lendSafeTimers();
      return super.onBeforeCollect?.(...args);
    }

    async onCollected([root]) {
      await super.onCollected?.([root]);
      if (root.result?.state === 'fail') throw maps.applyTo(root.result.errors[0]);
      const tests = [...testsIn(root)];
      if (!request.test) list(root, tests);
      this.#wanted = keepWanted(root, tests);
      if (request.test.company === 'NONE') begin();
    }

    onBeforeRunTask(test) {
      if (test === this.#wanted) begin();
      return super.onBeforeRunTask?.(test);
    }

    onAfterRunTask(test) {
      if (test === this.#wanted && test.result.state === 'fail') fail(test.result.errors[0]);
      return super.onAfterRunTask?.(test);
    }

    async onAfterRunSuite(suite) {
      const error = suite.result.errors?.[0];
      if (error && [...ancestorsOf(this.#wanted)].includes(suite)) {
        begin();
        fail(error, `a hook of ${suite.name}`);
      }
      if (suite === suite.file) this.#conclude();
      return super.onAfterRunSuite?.(suite);
    }

    #conclude() {
      link.close();
      const { state, errors, pending } = this.#wanted.result ?? {};
      if (state === 'fail') link.failed(maps.applyTo(errors[0]));
      if (pending) link.skipped();
    }
  };

function* ancestorsOf(task) {
  for (let suite = task.suite; suite; suite = suite.suite) yield suite;
  yield task.file;
}

/** Has the worker find the steered runner where it looks for the project's own. */
function offerRunner(modules, config, own, globalSetup) {
  const load = modules.import.bind(modules);
  modules.import = async (name) => {
    if (name !== STEERED_RUNNER) return load(name);
    const Runner = own
      ? (await load(own)).default
      : ((await load('vitest')).TestRunner ?? (await load('vitest/runners')).VitestTestRunner);
    return { default: steered(Runner, () => runGlobalSetUps(globalSetup, modules, config)) };
  };
}

function answer(project, method, args) {
  if (method === 'onUnhandledError' && hasBegun) fail(args[0]);
  if (method === 'onTaskArtifactRecord') return args[1];
  if (!NEEDS_VITE.includes(method)) return undefined;
  const result = ask('call', project, method, args);
  if (method === 'fetch') maps.note(result);
  return result;
}

/** The messages of the pool, and of the calls that the worker makes. */
function channelFor(project, toWorker, fromWorker) {
  const post = (message) => {
    if (message.__vitest_worker_response__) return void fromWorker.emit(message.type, message);
    const reply = { t: 's', i: message.i };
    try {
      reply.r = answer(project, message.m, message.a);
    } catch (error) {
      reply.e = error;
    }
    if (message.i !== undefined) queueMicrotask(() => toWorker.emit('message', reply));
  };
  return {
    post,
    on: (listener) => toWorker.on('message', listener),
    off: (listener) => toWorker.off('message', listener),
  };
}

/** Those of a worker's flags that change what a program does. */
function flagsOf(execArgv) {
  const own = /^--(experimental-import-meta-resolve|require \S*suppress-warnings\.cjs|inspect\S*|cpu-prof\S*)$/;
  return execArgv
    .join('\0')
    .split(/\0(?=-)/)
    .filter((flag) => !own.test(flag.replace('\0', ' ')))
    .map((flag) => flag.replace('\0', '='));
}

async function runFile() {
  const { project, start, collect, env, globalSetup } = ask('settings', resolve(file));
  Object.assign(process.env, env);
  const { config } = start.context;
  const ownRunner = config.runner;
  Object.assign(config, { runner: STEERED_RUNNER, disableConsoleIntercept: true });
  // Makes the worker compile each module with its source map, where Gyre's reports look for it.
  config.inspector = { openInMainProcess: true };

  const worker = await lendClock(() => importDynamically('vitest/worker', undefined, {}));
  const [toWorker, fromWorker] = [new EventEmitter(), new EventEmitter()];
  worker.init({
    ...channelFor(project, toWorker, fromWorker),
    setup: worker.setupEnvironment,
    runTests: (state, traces) => worker.runBaseTests('run', state, traces),
    onModuleRunner: (modules) => offerRunner(modules, config, ownRunner, globalSetup),
  });
  for (const [message, reply] of [
    [start, 'started'],
    [{ ...collect, type: 'run' }, 'testfileFinished'],
  ]) {
    const replied = once(fromWorker, reply);
    toWorker.emit('message', message);
    const [{ error }] = await replied;
    if (error) throw error;
  }
}

function listFiles() {
  const files = ask('files');
  const flags = flagsOf(ask('flags'));
  if (flags.some((flag) => !process.execArgv.includes(flag))) link.restartWith(flags);
  return files;
}

exports.main = () => adapter.runAdapter({ listFiles, runFile });
