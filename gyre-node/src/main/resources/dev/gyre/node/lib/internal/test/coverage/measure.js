// The coverage of a run of test files: each process leaves V8's counts in a folder, and they are summed at the end.
const fs = require('fs');
const { join, matchesGlob, relative, resolve } = require('path');
const { codedError } = require('internal/errors');
const flags = require('internal/flags');
const { isAvailable, refusalOf } = require('internal/inspector/access');
const { defaultPatterns } = require('internal/test/discovery');
const { sum } = require('internal/test/coverage/source-file');
const { Sources } = require('internal/test/coverage/sources');
const { validateInteger, validateString } = require('internal/validators');

const KINDS = { line: 'Line', branch: 'Branch', function: 'Function' };
const MAPPING_FLAGS = ['--enable-source-maps', '--experimental-transform-types'];

function globsOf(given, name) {
  const globs = [given ?? []].flat();
  for (const glob of globs) validateString(glob, `options.${name}`);
  return globs;
}

function withPercentages(counts) {
  const percentages = Object.values(KINDS).map((kind) => {
    const [covered, total] = [counts[`covered${kind}Count`], counts[`total${kind}Count`]];
    return [`covered${kind}Percent`, total === 0 ? 100 : (covered / total) * 100];
  });
  return { ...counts, ...Object.fromEntries(percentages) };
}

function totalsOf(files) {
  const names = ['total', 'covered'].flatMap((start) => Object.values(KINDS).map((kind) => `${start}${kind}Count`));
  return withPercentages(Object.fromEntries(names.map((name) => [name, sum(files.map((file) => file[name]))])));
}

exports.Coverage = class {
  #thresholds = {};
  #cwd;
  #sources;
  #folder;
  #usersFolder;

  /** Takes the options of `run()`. */
  constructor(options, cwd, execArgv) {
    if (!isAvailable) throw codedError(Error, 'ERR_NOT_SUPPORTED', refusalOf('Coverage'));
    for (const kind in KINDS) {
      this.#thresholds[kind] = options[`${kind}Coverage`] ?? 0;
      validateInteger(this.#thresholds[kind], `options.${kind}Coverage`, 0, 100);
    }
    this.#cwd = resolve(cwd);
    const included = globsOf(options.coverageIncludeGlobs, 'coverageIncludeGlobs');
    const excluded = globsOf(options.coverageExcludeGlobs ?? defaultPatterns(), 'coverageExcludeGlobs');
    const isWanted = (path) => {
      const own = relative(this.#cwd, path);
      // A project may itself be inside a folder named test.
      const matches = (glob) => matchesGlob(glob.startsWith('/') ? path : own, glob);
      return (
        !excluded.some(matches) && (included.length > 0 ? included.some(matches) : !path.includes('/node_modules/'))
      );
    };
    this.#sources = new Sources(
      isWanted,
      MAPPING_FLAGS.some((flag) => flags.has(flag) || execArgv.includes(flag)),
    );
  }

  /** Gives the environment for the tests' processes. */
  start(env) {
    this.#usersFolder = env.NODE_V8_COVERAGE;
    this.#folder = fs.mkdtempSync(join(require('os').tmpdir(), 'gyre-coverage-'));
    return { ...env, NODE_V8_COVERAGE: this.#folder };
  }

  #read() {
    const problems = [];
    for (const name of fs.readdirSync(this.#folder)) {
      try {
        this.#sources.add(JSON.parse(fs.readFileSync(join(this.#folder, name), 'utf8')));
      } catch (error) {
        problems.push(`Error: the coverage in ${name} could not be counted: ${error.message}`);
      }
    }
    return problems;
  }

  /** Gives the `summary` of a `test:coverage` event, and the `problems` that fail the run. */
  finish() {
    const problems = this.#read();
    if (this.#usersFolder) fs.cpSync(this.#folder, resolve(this.#cwd, this.#usersFolder), { recursive: true });
    fs.rmSync(this.#folder, { recursive: true, force: true });
    const files = this.#sources.files.map((file) => withPercentages(file.describe()));
    const totals = totalsOf(files);
    for (const [kind, least] of Object.entries(this.#thresholds)) {
      const percent = totals[`covered${KINDS[kind]}Percent`];
      if (percent < least)
        problems.push(`Error: ${percent.toFixed(2)}% ${kind} coverage does not meet threshold of ${least}%.`);
    }
    return { problems, summary: { workingDirectory: this.#cwd, files, totals, thresholds: this.#thresholds } };
  }
};
