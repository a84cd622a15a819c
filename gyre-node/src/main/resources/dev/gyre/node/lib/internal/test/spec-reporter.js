const stdio = require('internal/stdio');

const OUTCOMES = {
  pass: ['✔', 32],
  fail: ['✖', 31],
  cancelled: ['✖', 31],
  skipped: ['﹣', 90],
  todo: ['✔', 32],
};
const [BLUE, GRAY, RED, YELLOW] = [34, 90, 31, 33];

const paint = (code, text) => (stdio.hasColors(1) ? `\x1b[${code}m${text}\x1b[39m` : text);
const millis = (value) => Number(value.toFixed(6));

function outcomeOf({ skip, todo, failure }) {
  if (skip && !failure) return 'skipped';
  if (todo) return 'todo';
  if (!failure) return 'pass';
  return failure.cancelled ? 'cancelled' : 'fail';
}

function resultLine(test) {
  const [symbol, color] = test.todo && test.failure ? ['⚠', YELLOW] : OUTCOMES[outcomeOf(test)];
  const duration = test.durationMillis === undefined ? '' : ` ${paint(GRAY, `(${millis(test.durationMillis)}ms)`)}`;
  const marks = [
    [test.skip, 'SKIP'],
    [test.todo, 'TODO'],
    [test.expectFailure, 'EXPECTED FAILURE'],
  ];
  const [reason, label] = marks.find(([mark]) => mark) ?? [];
  return `${paint(color, `${symbol} ${test.name}`)}${duration}${label ? ` # ${typeof reason === 'string' ? reason : label}` : ''}`;
}

/** Prints results in the order of declaration, however the tests overlap. */
class SpecReporter {
  #counts = { tests: 0, suites: 0, pass: 0, fail: 0, cancelled: 0, skipped: 0, todo: 0 };
  #failures = [];
  #reportedChildren = new Map();
  #announced = new Set();
  #unwritten = '';

  finished(test) {
    let root = test;
    while (root.parent) root = root.parent;
    this.#advance(root);
  }

  /** Reports the children of `parent` up to the first that is unfinished. */
  #advance(parent) {
    let index = this.#reportedChildren.get(parent) ?? 0;
    for (; index < parent.children.length; index++) {
      const child = parent.children[index];
      if (child.isFiltered) continue;
      this.#advance(child);
      if (!child.isFinished) break;
      this.#report(child);
    }
    this.#reportedChildren.set(parent, index);
  }

  #announce(test) {
    if (!test.parent || this.#announced.has(test)) return;
    this.#announced.add(test);
    this.#announce(test.parent);
    this.#print(`▶ ${test.name}`, test.depth);
  }

  #report(test) {
    this.#announce(test.parent);
    this.#print(resultLine(test), test.depth);
    for (const message of test.diagnostics) this.#print(paint(BLUE, `ℹ ${message}`), test.depth);
    this.#counts[test.isSuite ? 'suites' : 'tests']++;
    if (!test.isSuite) this.#counts[outcomeOf(test)]++;
    if (test.failure && !test.failure.ofChildren) this.#failures.push(test);
  }

  /** As in Node, what tests print in one go comes before their results. */
  #print(line, depth = 0) {
    if (this.#unwritten === '') process.nextTick(() => this.flush());
    this.#unwritten += `${'  '.repeat(depth)}${line}\n`;
  }

  flush() {
    const text = this.#unwritten;
    this.#unwritten = '';
    if (text !== '') stdio.write(1, text);
  }

  /** Returns whether the run was a success. */
  summarize(root) {
    const totals = Object.entries({ ...this.#counts, duration_ms: millis(root.elapsedMillis) });
    for (const message of [...root.diagnostics, ...totals.map((total) => total.join(' '))])
      this.#print(paint(BLUE, `ℹ ${message}`));
    const failures = root.failure ? [...this.#failures, root] : this.#failures;
    const succeeded = failures.every((test) => test.todo);
    if (!succeeded) this.#print(`\n${paint(RED, '✖ failing tests:')}`);
    for (const test of succeeded ? [] : failures) {
      const error = require('util').inspect(test.failure.error, { colors: stdio.hasColors(1), breakLength: Infinity });
      this.#print(
        `\n${test.site ? `test at ${test.location}\n` : ''}${resultLine(test)}\n  ${error.replaceAll('\n', '\n  ')}`,
      );
    }
    this.flush();
    return succeeded;
  }
}

module.exports = { SpecReporter };
