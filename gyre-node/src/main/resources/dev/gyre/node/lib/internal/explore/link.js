// What a test runner's adapter is asked, and what it tells the search. Each request is a fresh program.
const native = binding('explore.Link');
// Taken now, before a test can mock them.
const { parse, stringify } = JSON;
const { relative, resolve } = require('path');
const { inspect } = require('util');

/**
 * `arguments` are those that the project gives its runner, and `files` those that the user named, which replace the
 * project's own. With neither `part` nor `test`, the adapter lists the tests, or names the parts to list.
 * With `part`, it lists that one. With `test: { file, path, occurrence, detail, company }`, it runs that test.
 */
const request = parse(native.request());
const project = process.cwd();
const counts = new Map();

const tell = (kind, fields) => native.tell(stringify({ kind, ...fields }));

/** Counts a test among those of its file with the same names. Call it once for each, in the order of declaration. */
function identify(file, path) {
  const name = relative(project, resolve(project, file));
  const key = stringify([name, path]);
  counts.set(key, (counts.get(key) ?? 0) + 1);
  return { file: name, path, occurrence: counts.get(key) };
}

function isWanted({ file, path, occurrence }) {
  const { test } = request;
  return test?.file === file && test.occurrence === occurrence && stringify(test.path) === stringify(path);
}

function describe(error, within = '') {
  if (typeof error?.message !== 'string')
    return { name: '', message: typeof error === 'string' ? error : inspect(error), frames: [], within };
  const stack = String(error.stack ?? '').replace(error.message, '');
  const frames = stack.match(/(?<=^\s+)at .*$/gm) ?? [];
  return { name: String(error.name ?? ''), message: error.message, frames, within, code: String(error.code ?? '') };
}

module.exports = {
  request,
  identify,
  isWanted,
  /** Has a file listed by a program of its own. */
  listPart: (file) => tell('part', { file: relative(project, resolve(project, file)) }),
  /** Has the listing begin again with more of Node's flags, which every run then gets. Ends the program. */
  restartWith: (flags) => tell('flags', { flags }),
  /** `skip` says why the runner would not run it. `detail` is any text, which comes back with the request to run it. */
  found: (id, { line = 0, skip, detail = '' }) => tell('test', { ...id, line, skip, detail }),
  /** A file threw as it was loaded. */
  unlisted: (file, error) => tell('unlisted', { file: relative(project, resolve(project, file)), ...describe(error) }),
  /** Ends a listing, and the program. */
  listed: () => tell('listed'),
  /** Choices are offered from here on: call it before the test's first hook. Further calls do nothing. */
  begin: () => tell('begin'),
  /** The test, or the hook or subtest `within` it, has failed. The first failure counts. */
  failed: (error, within) => tell('failed', describe(error, within)),
  /** The test has skipped itself while running. */
  skipped: () => tell('skipped'),
  /** The test's last hook is over, and the runner has printed its report. Ends the program. */
  end: () => tell('end'),
};
