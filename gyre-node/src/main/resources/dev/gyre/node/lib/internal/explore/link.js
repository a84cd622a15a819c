// What a test runner's adapter is asked, and what it tells the search. Each request is a fresh program.
const native = binding('explore.Link');
// Taken now, before a test can mock them.
const { parse, stringify } = JSON;
const { relative, resolve } = require('path');
const flags = require('internal/flags');

/**
 * `arguments` are those that the project gives its runner, and `files` those that the user named, which replace the
 * project's own. With neither `part` nor `test`, the adapter lists the tests, or names the parts to list; it is to
 * leave out the files in `without`, whose loading ended an earlier try.
 * With `part`, it lists that one. With `test: { file, path, occurrence, detail, company }`, it runs that test.
 */
const request = parse(native.request());
const project = process.cwd();
const counts = new Map();

const inProject = (file) => relative(project, resolve(project, file));
const tell = (kind, fields) => native.tell(stringify({ kind, ...fields }));

/** Counts a test among those of its file with the same names. Call it once for each, in the order of declaration. */
function identify(file, path) {
  const name = inProject(file);
  const key = stringify([name, path]);
  counts.set(key, (counts.get(key) ?? 0) + 1);
  return { file: name, path, occurrence: counts.get(key) };
}

function isWanted({ file, path, occurrence }) {
  const { test } = request;
  return test?.file === file && test.occurrence === occurrence && stringify(test.path) === stringify(path);
}

/** Node's flags for names serve for every runner. */
function isSelected({ path }) {
  const names = path.flatMap((name, index) => [name, path.slice(0, index + 1).join(' ')]);
  const matches = (flag) =>
    flags.values(flag).some((pattern) => {
      const expression = require('internal/test/selection').toPattern(pattern, flag);
      return names.some((name) => name.search(expression) >= 0);
    });
  return !matches('--test-skip-pattern') && (!flags.has('--test-name-pattern') || matches('--test-name-pattern'));
}

function describe(error, within = '') {
  const show = (value) => require('util').inspect(value, { depth: 8 });
  if (typeof error?.message !== 'string')
    return { name: '', message: typeof error === 'string' ? error : show(error), frames: [], within };
  const stack = String(error.stack ?? '').replace(error.message, '');
  // Chai and its like cut their messages short, and leave the comparison to the runner.
  const comparison = error.showDiff ? `\nactual: ${show(error.actual)}\nexpected: ${show(error.expected)}` : '';
  return {
    name: String(error.name ?? ''),
    message: error.message + comparison,
    frames: stack.match(/(?<=^\s+)at .*$/gm) ?? [],
    within,
    code: String(error.code ?? ''),
  };
}

module.exports = {
  request,
  identify,
  isWanted,
  /** Has a file listed by a program of its own. */
  listPart: (file) => tell('part', { file: inProject(file) }),
  /** Has the listing begin again with more of Node's flags, which every run then gets. Ends the program. */
  restartWith: (more) => tell('flags', { flags: more }),
  /**
   * `skip` says why the runner would not run it. `detail` is any text, which comes back with the request to run it.
   * What a test's own run finds are its subtests.
   */
  found: (id, { line = 0, skip, detail = '' }) => isSelected(id) && tell('test', { ...id, line, skip, detail }),
  /** Names the file that is being loaded, if any, so that a refusal there costs a listing only that file. */
  loading: (file) => request.test || tell('loading', { file: file && inProject(file) }),
  /** A file threw as it was loaded. */
  unlisted: (file, error) => tell('unlisted', { file: inProject(file), ...describe(error) }),
  /** Ends a listing, and the program. */
  listed: () => tell('listed'),
  /** Choices are offered from here on: call it before the test's first hook. */
  begin: () => tell('begin'),
  /** The test, or the hook or subtest `within` it, has failed. The first failure counts. */
  failed: (error, within) => tell('failed', describe(error, within)),
  /** The test has skipped itself while running. */
  skipped: () => tell('skipped'),
  /** The test cannot be run, which says nothing of it. Ends the program. */
  lost(reason = 'its file does not declare it this time') {
    if (request.test) tell('lost', { reason });
    throw new Error(reason);
  },
  /** No choices are offered until the next `begin`, as while the runner's report reads the clock. */
  close: () => tell('close'),
  /** The test's last hook is over, and the runner has printed its report. Ends the program. */
  end: () => tell('end'),
};
