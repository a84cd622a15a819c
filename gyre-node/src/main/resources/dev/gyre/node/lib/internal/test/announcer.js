const { Tally, failureError } = require('internal/test/tally');

const placeOf = (test) => ({
  line: test.site?.getLineNumber(),
  column: test.site?.getColumnNumber(),
  file: test.filePath,
});
const identityOf = (test) => ({ nesting: Math.max(test.depth, 0), name: test.name, testId: test.id, ...placeOf(test) });
const typeOf = (test) => (test.isSuite ? 'suite' : 'test');

function resultOf(test, testNumber) {
  const details = { duration_ms: test.durationMillis ?? 0, type: typeOf(test) };
  if (test.failure) details.error = failureError(test.failure.error, test.failure.type);
  const mark = ['skip', 'todo', 'expectFailure'].find((name) => test[name]);
  return { ...identityOf(test), testNumber, details, ...(mark && { [mark]: test[mark] }) };
}

/** Turns what happens in the tree into events. Results come in the order of declaration, however the tests overlap. */
class Announcer {
  tally = new Tally();
  #emit;
  /** For each test that has been announced: the index of its next child, and how many children had results. */
  #progress = new Map();

  constructor(emit) {
    this.#emit = emit;
  }

  enqueued(test) {
    this.#emit('test:enqueue', { ...identityOf(test), type: typeOf(test) });
  }

  dequeued(test) {
    this.#emit('test:dequeue', { ...identityOf(test), type: typeOf(test) });
  }

  finished(test) {
    if (!test.isFiltered) {
      const result = resultOf(test, test.number);
      result.details.passed = !test.failure;
      this.#emit('test:complete', result);
    }
    let root = test;
    while (root.parent) root = root.parent;
    this.#advance(root);
  }

  /** A hook of the file itself has failed. */
  rootFailed(root) {
    this.tally.success = false;
    this.#emit('test:start', identityOf(root));
    this.#emit('test:fail', resultOf(root, this.tally.counts.topLevel + 1));
  }

  #progressOf(test) {
    if (!this.#progress.has(test)) this.#progress.set(test, { next: 0, results: 0, isAnnounced: !test.parent });
    return this.#progress.get(test);
  }

  /** Reports the children of `parent` up to the first that is unfinished. */
  #advance(parent) {
    for (const progress = this.#progressOf(parent); progress.next < parent.children.length; progress.next++) {
      const child = parent.children[progress.next];
      if (child.isFiltered) continue;
      this.#advance(child);
      if (!child.isFinished) break;
      this.#report(child, ++progress.results);
    }
  }

  #announce(test) {
    const progress = this.#progressOf(test);
    if (progress.isAnnounced) return;
    progress.isAnnounced = true;
    this.#announce(test.parent);
    this.#emit('test:start', identityOf(test));
  }

  #report(test, number) {
    this.#announce(test);
    const count = this.#progressOf(test).results;
    if (count > 0) this.#emit('test:plan', { nesting: test.depth + 1, count, ...placeOf(test) });
    const result = resultOf(test, number);
    this.tally.add(result);
    this.#emit(test.failure ? 'test:fail' : 'test:pass', result);
    for (const message of test.diagnostics)
      this.#emit('test:diagnostic', { nesting: test.depth, message: String(message), level: 'info', ...placeOf(test) });
  }
}

module.exports = { Announcer };
