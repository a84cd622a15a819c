// Mocha 6 and later under `gyre explore --test`, started through its own command so that it reads its configuration.
const { existsSync } = require('fs');
const { dirname, join, matchesGlob, relative, resolve } = require('path');
const link = require('internal/explore/link');
const { pauseIn } = require('internal/explore/pause');
const { moduleInDirectory, Module } = require('internal/modules/cjs');

const { request } = link;
const project = process.cwd();
const argv = [...request.arguments, '--no-parallel', '--no-watch', '--no-bail'];
const HOOK_LISTS = ['_beforeAll', '_beforeEach', '_afterEach', '_afterAll'];
const detail = JSON.parse(request.test?.detail ?? '{}');
const lines = new WeakMap();
/** The files that a listing has loaded, in order. */
const loaded = [];
/** Those that all tests need: they have hooks outside any suite, or declare no test. */
const shared = new Set();
const unloaded = request.without ?? [];

const countHooks = (root) => HOOK_LISTS.reduce((count, list) => count + root[list].length, 0);

/** Short of the whole suite, a test gets only its own file and the shared ones. */
const neededFiles = () => (request.test && request.test.company !== 'SUITE' ? detail.needed : undefined);

function filesToLoad(found) {
  const left = detail.unloaded ?? unloaded;
  return (
    neededFiles()?.map((file) => resolve(project, file)) ??
    found.filter((file) => !left.includes(relative(project, file)))
  );
}

/** Has `load` take one file at a time, so that a listing sees what each adds, and survives one that throws. */
function* loadEach(mocha, load) {
  const files = filesToLoad(mocha.files);
  mocha.reporter('spec');
  for (const file of files) {
    const [tests, hooks] = [mocha.suite.total(), countHooks(mocha.suite)];
    const name = relative(project, file);
    mocha.files = [file];
    link.loading(file);
    try {
      yield load();
      loaded.push(name);
      if (mocha.suite.total() === tests || countHooks(mocha.suite) > hooks) shared.add(name);
    } catch (error) {
      if (request.test) throw error;
      unloaded.push(name);
      link.unlisted(file, error);
    }
  }
  link.loading(undefined);
  mocha.files = files;
}

function interceptLoading({ prototype }) {
  const { loadFiles, loadFilesAsync } = prototype;
  prototype.loadFiles = function (done) {
    Array.from(loadEach(this, () => loadFiles.call(this)));
    done?.();
  };
  if (loadFilesAsync === undefined) return;
  prototype.loadFilesAsync = async function (...args) {
    const steps = loadEach(this, () => loadFilesAsync.apply(this, args));
    for (let step = steps.next(); !step.done;)
      step = await step.value.then(
        () => steps.next(),
        (error) => steps.throw(error),
      );
  };
}

function noteLines({ prototype }) {
  const { addTest } = prototype;
  prototype.addTest = function (test) {
    const file = test.file ?? '';
    const names = [`${file}:`, `${require('url').pathToFileURL(file)}:`];
    const { stack } = new Error();
    const name = names.find((spelling) => stack.includes(spelling));
    if (name) lines.set(test, parseInt(stack.slice(stack.indexOf(name) + name.length), 10));
    return addTest.call(this, test);
  };
}

/** In the order in which they run. */
function testsOf(runner, root) {
  const tests = [];
  root.eachTest((test) => {
    const id = link.identify(test.file ?? '', test.titlePath());
    if (runner.grepTotal({ eachTest: (count) => count(test) }) > 0) tests.push({ id, test });
  });
  return tests;
}

function isNamed(file) {
  const matches = (name) => name === '' || file === name || file.startsWith(`${name}/`) || matchesGlob(file, name);
  return request.files.length === 0 || request.files.some((name) => matches(relative(project, resolve(name))));
}

function list(tests) {
  for (const { id, test } of tests.filter(({ id }) => isNamed(id.file) && !unloaded.includes(id.file))) {
    const needed = loaded.filter((file) => file === id.file || shared.has(file));
    const skip = test.isPending() ? 'it is pending' : undefined;
    link.found(id, { line: lines.get(test), skip, detail: JSON.stringify({ needed, unloaded }) });
  }
  link.listed();
}

function keepOnly(suite, kept) {
  suite.bail(false);
  suite.tests = suite.tests.filter((test) => kept.has(test));
  for (const inner of suite.suites) keepOnly(inner, kept);
}

const isWithin = ({ parent }, suite) => Boolean(parent) && (parent === suite || isWithin(parent, suite));

function runWanted(runner, root, tests) {
  const { company, file } = request.test;
  const index = tests.findIndex(({ id }) => link.isWanted(id));
  if (index < 0) link.lost();
  const wanted = tests[index].test;
  pauseIn(wanted.fn);
  const isCompany = ({ id }) => company === 'SUITE' || (company === 'FILE' && id.file === file);
  const earlier = tests.slice(0, index).filter(isCompany);
  keepOnly(root, new Set([...earlier.map(({ test }) => test), wanted]));

  let hasBegun = false;
  const begin = () => {
    hasBegun = true;
    link.begin();
  };
  runner.on('test', (test) => test === wanted && begin());
  runner.on('pending', (test) => test === wanted && link.skipped());
  runner.on('fail', (failed, error) => {
    const isHook = failed.type === 'hook';
    // Mocha runs no more of a suite whose hook has failed.
    if (isHook && isWithin(wanted, failed.parent)) begin();
    if (hasBegun) link.failed(error, isHook ? failed.title : '');
  });
  runner.prependListener('end', link.close);
  runner.on('end', link.end);
  if (company === 'NONE') begin();
}

/** By the time that the root suite starts, mocha has dropped what `only` leaves out. */
function interceptStart({ prototype }) {
  const { runSuite } = prototype;
  prototype.runSuite = function (root, done) {
    prototype.runSuite = runSuite;
    const tests = testsOf(this, root);
    if (request.test) runWanted(this, root, tests);
    else list(tests);
    return runSuite.call(this, root, done);
  };
}

/** Mocha's command would start a second process for these. */
function takeNodeFlags(load) {
  const options = load('lib/cli/options').loadOptions(argv);
  const { isNodeFlag, unparseNodeFlags } = load('lib/cli/node-flags');
  const flags =
    options['node-option']?.map((flag) => `--${flag}`) ??
    unparseNodeFlags(Object.fromEntries(Object.entries(options).filter(([name]) => isNodeFlag(name))));
  if (flags.some((flag) => !process.execArgv.includes(flag))) link.restartWith(flags);
}

/**
 * A test whose files are known needs only mocha's configuration and plug-ins from its command. The rest of that, which
 * checks arguments and finds and watches files, would take half of each run.
 */
async function runDirectly(Mocha, load, pathOf) {
  for (const filename of ['lib/cli/collect-files', 'lib/cli/watch-run'].map(pathOf))
    Module._cache[filename] = Object.assign(new Module(filename), { filename, loaded: true });
  Error.stackTraceLimit = Infinity;
  const given = load('lib/cli/options').loadOptions(argv);
  const plugins = await load('lib/cli/run-helpers').handleRequires(given.require);
  const options = Object.entries(given).map(([name, value]) => [
    name.replace(/-./g, (it) => it[1].toUpperCase()),
    value,
  ]);
  const mocha = new Mocha({ ...Object.fromEntries(options), ...plugins, reporter: 'spec' });
  await mocha.loadFilesAsync();
  mocha.run();
}

exports.main = () => {
  const folder = dirname(Module._resolveFilename('mocha/package.json', moduleInDirectory(project, 'package.json')));
  const command = (process.mainModule = moduleInDirectory(join(folder, 'bin'), 'mocha'));
  const pathOf = (name) => join(folder, name + (existsSync(join(folder, `${name}.cjs`)) ? '.cjs' : '.js'));
  const load = (name) => command.require(pathOf(name));
  argv.unshift(...request.files);
  process.argv.splice(1, Infinity, command.filename, ...argv);
  const { afterPreloads } = require('internal/main');
  require('internal/explore/mocha-clock').lendClock(folder);
  afterPreloads(() => {
    const Mocha = load('lib/mocha');
    interceptLoading(Mocha);
    interceptStart(Mocha.Runner);
    if (!request.test) {
      takeNodeFlags(load);
      noteLines(Mocha.Suite);
    }
    const hasPlugins = Mocha.prototype.globalSetup !== undefined;
    if (hasPlugins && neededFiles()) runDirectly(Mocha, load, pathOf);
    else load('lib/cli/cli').main(argv);
  });
};
