// Which tests of a file run. The tree asks before it starts each one, and knows nothing of the reasons.
const { invalidArgValue } = require('internal/errors');

/** Reads `text` or `/text/flags`. */
function toPattern(pattern, name) {
  const [, source = pattern, modifiers] = /^\/(.*)\/([a-z]*)$/s.exec(pattern) ?? [];
  try {
    return new RegExp(source, modifiers);
  } catch (error) {
    throw invalidArgValue(name, pattern, `is an invalid regular expression. ${error.message}`);
  }
}

/** A test matches by its name, by its name after those of its ancestors, or because an ancestor does. */
function matches(test, patterns) {
  if (!test.parent) return false;
  const names = [test.name, test.path.join(' ')];
  return patterns.some((pattern) => names.some((name) => name.search(pattern) >= 0)) || matches(test.parent, patterns);
}

const containsOnly = (test) => Boolean(test.only) || (test.isSuite && test.children.some(containsOnly));

class Selection {
  hasLeftOut = false;
  #names;
  #skips;
  #only;

  /** `only` is 'required', 'ignored', or 'if-marked' for a mark to leave out just the unmarked beside it. */
  constructor({ names, skips, only }) {
    this.#names = names.map((pattern) => toPattern(pattern, '--test-name-pattern'));
    this.#skips = skips.map((pattern) => toPattern(pattern, '--test-skip-pattern'));
    this.#only = only;
  }

  /** Whether a suite can be judged only when all that is in it has been declared. */
  get looksIntoSuites() {
    return this.#names.length > 0 || this.#only === 'required';
  }

  /** Whether the file's `after` hooks must wait for a test that is yet to be declared. */
  get awaitsTest() {
    return false;
  }

  admitsHooks() {
    return true;
  }

  ignoresMarkOf(test) {
    return this.#only === 'ignored' && Boolean(test.only || test.parent.runsOnlyMarked);
  }

  admits(test) {
    const isAdmitted = this.#admitsName(test) && this.#admitsMark(test);
    this.hasLeftOut ||= !isAdmitted;
    return isAdmitted;
  }

  #admitsName(test) {
    // A suite that could not be declared may have held a match.
    if (test.failure) return true;
    if (this.#skips.length > 0 && matches(test, this.#skips)) return false;
    if (this.#names.length === 0 || matches(test, this.#names)) return true;
    return test.isSuite && test.children.some((child) => this.#admitsName(child));
  }

  #admitsMark(test) {
    const { parent } = test;
    if (this.#only === 'ignored' || test.failure || containsOnly(test)) return true;
    if (parent.runsOnlyMarked || (this.#only === 'required' && !parent.parent)) return false;
    return !parent.hasMarkedChild || (!parent.isSuite && parent.parent !== undefined);
  }
}

module.exports = { Selection, toPattern };
