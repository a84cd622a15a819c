// Finds the files that glob patterns name.
const { basename, dirname, join, resolve } = require('path');
const { invalidArgType } = require('internal/errors');
const { validateArray, validateObject, validateString } = require('internal/validators');
const { toPath } = require('internal/fs/arguments');
const { ANY_DEPTH, compile, matches, matchesName } = require('internal/fs/glob-pattern');
const { runAsPromise, tolerating } = require('internal/fs/jobs');
const { entryOfStats } = require('internal/fs/stats');
const trips = require('internal/fs/trips');

const UNREACHABLE = ['ENOENT', 'ENOTDIR', 'EACCES', 'EPERM', 'ELOOP', 'ENAMETOOLONG'];

function compileAll(patterns, name) {
  if (typeof patterns === 'object') validateArray(patterns, name);
  else validateString(patterns, name);
  return [patterns].flat().flatMap((pattern, index) => {
    validateString(pattern, `${name}[${index}]`);
    return compile(pattern);
  });
}

/** Makes a pattern absolute. The names of `base` stay literal, whatever is in them. */
function anchored(segments, base) {
  if (segments[0] === '') return segments;
  const start = segments.findIndex((segment) => segment !== '.' && segment !== '..');
  const dots = start < 0 ? segments : segments.slice(0, start);
  const prefix = resolve(base, ...dots);
  return [...(prefix === '/' ? [''] : prefix.split('/')), ...segments.slice(dots.length)];
}

/** A walk through the tree. Each of its places is a path, and how much of a pattern that has used. */
class Search {
  #cwd;
  #withFileTypes;
  #exclude;
  #excluded = [];
  #places = [];
  #visited = new Set();
  #listings = new Map();
  #matched = new Set();
  /** The results that the caller has yet to take. */
  found = [];

  constructor(patterns, options = {}) {
    validateObject(options, 'options');
    const { cwd, exclude, withFileTypes } = options;
    this.#cwd = cwd == null ? '.' : toPath(cwd, 'options.cwd');
    this.#withFileTypes = Boolean(withFileTypes);
    if (typeof exclude === 'function') {
      this.#exclude = exclude;
    } else if (Array.isArray(exclude)) {
      this.#excluded = compileAll(exclude, 'options.exclude').map((segments) => anchored(segments, this.#cwd));
    } else if (exclude != null) {
      throw invalidArgType('options.exclude', ['string[]', 'function'], exclude);
    }
    compileAll(patterns, 'patterns').forEach((segments, id) => {
      const isAbsolute = segments[0] === '' && segments.length > 1;
      if (segments[0] !== '' || isAbsolute)
        this.#places.push({ id, segments, at: isAbsolute ? 1 : 0, path: isAbsolute ? '/' : '.' });
    });
  }

  get isDone() {
    return this.#places.length === 0;
  }

  /** Takes one place. Its `entry` is missing only at the start. */
  *step() {
    const place = this.#places.pop();
    const { id, segments, at, path } = place;
    const key = `${id} ${at} ${path}`;
    if (this.#visited.has(key)) return;
    this.#visited.add(key);
    const entry = place.entry ?? (yield this.#lookUp(path));
    if (entry === undefined) return;
    if (at === segments.length) return this.#report(path, entry);
    if (!entry.isDirectory() && !(entry.isSymbolicLink() && (yield this.#stat(path, true))?.isDirectory())) return;

    const segment = segments[at];
    const onward = [];
    if (segment === '' || segment === '.') {
      onward.push({ at: at + 1, path, entry });
    } else if (typeof segment === 'string') {
      const child = join(path, segment);
      const found = yield this.#lookUp(child);
      if (found && !this.#isExcluded(child, found)) onward.push({ at: at + 1, path: child, entry: found });
    } else {
      if (segment === ANY_DEPTH) onward.push({ at: at + 1, path, entry });
      for (const child of yield this.#list(path)) {
        const next = Search.#advance(segments, at, child);
        const childPath = path === '.' ? child.name : `${path === '/' ? '' : path}/${child.name}`;
        if (next !== undefined && !this.#isExcluded(childPath, child))
          onward.push({ at: next, path: childPath, entry: child });
      }
    }
    for (const next of onward.reverse()) this.#places.push({ id, segments, ...next });
  }

  /** Which segment applies inside `child`, if the one at `at` matches it. */
  static #advance(segments, at, child) {
    if (segments[at] !== ANY_DEPTH) return matchesName(segments[at], child.name) ? at + 1 : undefined;
    if (child.name.startsWith('.')) return undefined;
    if (child.isDirectory()) return at;
    // As in Bash, `**` ends at a link, and passes through one only if it does not lead the pattern.
    return at === segments.length - 1 || (child.isSymbolicLink() && at > 0) ? at + 1 : undefined;
  }

  #locate(path) {
    return path.startsWith('/') ? path : join(this.#cwd, path);
  }

  #stat(path, follow) {
    return tolerating(UNREACHABLE, trips.stat(this.#locate(path), { follow, orNothing: true }));
  }

  *#lookUp(path) {
    const stats = yield this.#stat(path, false);
    const located = this.#locate(path);
    return stats && entryOfStats(basename(located), stats, dirname(located));
  }

  *#list(path) {
    if (!this.#listings.has(path))
      this.#listings.set(path, (yield tolerating(UNREACHABLE, trips.scandir(this.#locate(path)))) ?? []);
    return this.#listings.get(path);
  }

  #isExcluded(path, entry) {
    if (this.#exclude) {
      // Node shows the function now a name and now a path, and programs test for either.
      return this.#withFileTypes
        ? this.#exclude(entry)
        : this.#exclude(path) || (entry.name !== path && this.#exclude(entry.name));
    }
    if (this.#excluded.length === 0) return false;
    const absolute = resolve(this.#cwd, path) + (entry.isDirectory() ? '/' : '');
    return this.#excluded.some((segments) => matches(segments, absolute));
  }

  #report(path, entry) {
    if (!this.#matched.has(path)) this.found.push(this.#withFileTypes ? entry : path.toWellFormed());
    this.#matched.add(path);
  }
}

function* findAll(search) {
  while (!search.isDone) yield search.step();
  return search.found;
}

function* findMore(search) {
  while (!search.isDone && search.found.length === 0) yield search.step();
}

async function* iterate(patterns, options) {
  const search = new Search(patterns, options);
  while (!search.isDone) {
    await runAsPromise(findMore(search));
    yield* search.found.splice(0);
  }
}

module.exports = { glob: (_form, patterns, options) => findAll(new Search(patterns, options)), iterate };
