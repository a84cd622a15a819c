// jest under `gyre explore --test`. A run is what one of jest's workers does for one file.
const { resolve } = require('path');
const link = require('internal/explore/link');
const patience = require('internal/explore/patience');
const { loadJest } = require('internal/explore/jest-packages');
const { fail, lendGlobals, runAdapter } = require('internal/explore/worker-adapter');

const ask = require('internal/explore/toolchain/client').connect('jest');
const { request } = link;
const file = request.test?.file ?? request.part;
const path = file && resolve(file);
const CIRCUS = /[/]jest-circus[/]/;

/** What the test has written exists only in the simulation, where the real resolver cannot see it. */
function findWritten(name, { basedir }) {
  return /^[./]/.test(name) && require('internal/modules/cjs').Module._findPath(resolve(basedir, name), []);
}

function delegateResolving() {
  const { default: Resolver } = loadJest('jest-resolve');
  const find = (method, name, options) => {
    try {
      return ask(method, name, options) ?? (findWritten(name, options) || null);
    } catch (error) {
      if (findWritten(name, options)) return findWritten(name, options);
      throw error;
    }
  };
  Resolver.findNodeModule = (name, options) => find('findNodeModule', name, options);
  Resolver.findNodeModuleAsync = async (name, options) => find('findNodeModuleAsync', name, options);
}

/** Gives a transformer. Every other that jest makes behaves like it, since they share a prototype. */
async function delegateTransforming(project, config) {
  const transformer = await loadJest('@jest/transform').createScriptTransformer({ ...config, transform: [] });
  const prototype = Object.getPrototypeOf(transformer);
  const { requireAndTranspileModule } = prototype;
  Object.assign(prototype, {
    loadTransformers: async () => {},
    canTransformSync: (name) => ask('transformer', project, 'canTransformSync', name),
    transformSource: (...args) => ask('transformer', project, 'transformSource', ...args),
    transformSourceAsync: async (...args) => ask('transformer', project, 'transformSourceAsync', ...args),
    async requireAndTranspileModule(name, ...rest) {
      const loaded = await requireAndTranspileModule.call(this, name, ...rest);
      return name === config.testRunner ? steered(loaded) : loaded;
    },
  });
  return loadJest('@jest/transform').createScriptTransformer(config);
}

function* testsIn(block, names = []) {
  for (const child of block.children) {
    if (child.type === 'describeBlock') yield* testsIn(child, [...names, child.name]);
    else yield { test: child, id: link.identify(file, [...names, child.name]) };
  }
}

const isInSkipped = (block) => block !== undefined && (block.mode === 'skip' || isInSkipped(block.parent));

function list(tests, { hasFocusedTests, testNamePattern }) {
  for (const { test, id } of tests) {
    if ((hasFocusedTests && test.mode === undefined) || testNamePattern?.test(id.path.join(' ')) === false) continue;
    const mark = isInSkipped(test) ? 'skip' : test.mode === 'todo' && 'todo';
    const line = parseInt(test.asyncError.stack.split(`${path}:`)[1], 10) || 0;
    link.found(id, { line, skip: mark ? `it is marked ${mark}` : undefined });
  }
  link.listed();
}

/** Skips all but the wanted test and its company, and gives that test. */
function keepWanted(tests) {
  const index = tests.findIndex(({ id }) => link.isWanted(id));
  if (index < 0) link.lost();
  const first = request.test.company === 'NONE' ? index : 0;
  for (const { test } of [...tests.slice(0, first), ...tests.slice(index + 1)]) test.mode = 'skip';
  return tests[index].test;
}

/** circus gives what was thrown, or that beside an error with the place of the test. A time-out is only text. */
function errorOf(recorded) {
  const [thrown, place] = Array.isArray(recorded) ? recorded : [recorded];
  if (typeof thrown?.message === 'string' || !place) return thrown;
  return {
    name: 'Error',
    message: typeof thrown === 'string' ? thrown : require('util').inspect(thrown),
    stack: place.stack,
  };
}

function followCircus() {
  let wanted;
  /** How many stray errors were the company's. */
  let earlierErrors = 0;
  return (event, state) => {
    if (event.name === 'run_start') {
      const tests = [...testsIn(state.rootDescribeBlock)];
      if (!request.test && state.unhandledErrors.length > 0) link.unlisted(file, errorOf(state.unhandledErrors[0]));
      if (!request.test) list(tests, state);
      wanted = keepWanted(tests);
      if (request.test.company === 'NONE') link.begin();
    } else if (event.name === 'test_start' && event.test === wanted) {
      if (request.test.company !== 'NONE') earlierErrors = state.unhandledErrors.length;
      link.begin();
    } else if (event.name === 'test_done' && event.test === wanted) {
      if (wanted.errors.length > 0) fail(errorOf(wanted.errors[0]));
    } else if (event.name === 'run_finish') {
      link.close();
      if (state.unhandledErrors.length > earlierErrors) fail(errorOf(state.unhandledErrors[earlierErrors]));
      // What jest does after this would only appear in reports as a rival of the test's events.
      link.end();
    }
  };
}

/** Wraps the function that runs a file's tests in their environment. */
const steered =
  (runCircus) =>
  (globalConfig, config, environment, ...rest) => {
    const follow = followCircus();
    const own = environment.handleTestEvent?.bind(environment);
    environment.handleTestEvent = (event, state) => {
      follow(event, state);
      return own?.(event, state);
    };
    // circus takes its timers as it loads, which is the first thing that it does.
    const { setTimeout, clearTimeout } = patience;
    const giveBack = lendGlobals(environment.global, { setTimeout, clearTimeout });
    try {
      return runCircus(globalConfig, config, environment, ...rest);
    } finally {
      giveBack();
    }
  };

/** An environment binds its context's `Date.now` for circus to time tests with, where nothing can replace it later. */
function lendClockToNextContext() {
  const vm = require('vm');
  const { createContext } = vm;
  vm.createContext = (...args) => {
    vm.createContext = createContext;
    const context = createContext(...args);
    const now = vm.runInContext('Date.now', context);
    now.bind = () => delete now.bind && patience.now;
    return context;
  };
}

/** jest's graceful-fs has each closing of a file read the clock, which the search would take for the test's doing. */
function restoreClosing() {
  const fs = require('fs');
  for (const name of ['close', 'closeSync']) fs[name] = fs[name][Symbol.for('graceful-fs.previous')] ?? fs[name];
}

async function runFile() {
  const { project, globalConfig, config, moduleMap } = ask('settings', path);
  if (!CIRCUS.test(config.testRunner)) throw new Error(`only jest-circus can be explored, not ${config.testRunner}`);
  process.env.NODE_ENV ??= 'test';
  process.env.JEST_WORKER_ID = '1';
  delegateResolving();
  const transformer = await delegateTransforming(project, config);
  for (const setUp of new Set([config.globalSetup, globalConfig.globalSetup].filter(Boolean))) {
    await transformer.requireAndTranspileModule(setUp, (run) => run(globalConfig, config));
  }
  const { default: Runtime } = loadJest('jest-runtime');
  const HasteMap = loadJest('jest-haste-map').default.getStatic(config);
  const resolver = Runtime.createResolver(config, HasteMap.getModuleMapFromJSON(moduleMap));
  const { default: TestRunner } = loadJest('jest-runner');
  const runner = new TestRunner({ ...globalConfig, verbose: true }, {});
  let failure;
  runner.on('test-file-failure', ([, error]) => void (failure = error));
  restoreClosing();
  lendClockToNextContext();
  const watcher = { isInterrupted: () => false };
  await runner.runTests([{ path, context: { config: { ...config, verbose: true }, resolver } }], watcher, {
    serial: true,
  });
  throw failure ?? new Error('jest ran none of its tests');
}

exports.main = () => runAdapter({ listFiles: () => ask('files'), runFile });
