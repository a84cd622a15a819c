// Which files hold tests.
const { codedError } = require('internal/errors');
const flags = require('internal/flags');
const { existsSync, globSync, statSync } = require('fs');
const { basename } = require('path');

function defaultPatterns() {
  const extensions = flags.has('--no-strip-types') ? '{js,cjs,mjs}' : '{js,cjs,mjs,ts,cts,mts}';
  const patterns = ['test', 'test/**/*', 'test-*', '*.test', '*-test', '*_test'];
  return patterns.map((pattern) => `**/${pattern}.${extensions}`);
}

function find(patterns, cwd) {
  const found = globSync(patterns, { cwd, exclude: (path) => basename(path) === 'node_modules' });
  return found.filter((file) => statSync(require('path').resolve(cwd, file), { throwIfNoEntry: false })?.isFile());
}

function findNamed(pattern, cwd) {
  // A file's own name may look like a pattern.
  if (existsSync(require('path').resolve(cwd, pattern))) return [require('path').normalize(pattern)];
  if (/[*?[{(]/.test(pattern)) return find([pattern], cwd);
  throw codedError(Error, 'ENOENT', `Could not find '${pattern}'`);
}

exports.defaultPatterns = defaultPatterns;

/** Sorted, so that every machine of a sharded run has the same list. */
exports.findTestFiles = (patterns, cwd) =>
  [
    ...new Set(patterns.length === 0 ? find(defaultPatterns(), cwd) : patterns.flatMap((one) => findNamed(one, cwd))),
  ].sort();
