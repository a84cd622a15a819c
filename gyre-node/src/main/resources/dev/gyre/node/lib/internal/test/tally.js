// Counts results, and sums them up when a run ends.
const { millisSince, nowMillis } = require('internal/test/clock');

const CANCELLATIONS = ['cancelledByParent', 'testAborted', 'testTimeoutFailure'];

/** What reporters are given for a failure. `cause` is what the test threw. */
function failureError(cause, failureType) {
  const error = new Error(typeof cause === 'string' ? cause : (cause?.message ?? require('util').inspect(cause)));
  error.stack = `Error [ERR_TEST_FAILURE]: ${error.message}`;
  return Object.assign(error, { code: 'ERR_TEST_FAILURE', failureType, cause });
}

function outcomeOf({ skip, todo, details: { error } }) {
  if (skip && !error) return 'skipped';
  if (todo) return 'todo';
  if (!error) return 'passed';
  return CANCELLATIONS.includes(error.failureType) ? 'cancelled' : 'failed';
}

class Tally {
  counts = { tests: 0, failed: 0, passed: 0, cancelled: 0, skipped: 0, todo: 0, topLevel: 0, suites: 0 };
  success = true;
  #started = nowMillis();

  /** Takes the data of a `test:pass` or a `test:fail`. */
  add(result) {
    const isSuite = result.details.type === 'suite';
    if (result.nesting === 0) this.counts.topLevel++;
    this.counts[isSuite ? 'suites' : 'tests']++;
    if (!isSuite) this.counts[outcomeOf(result)]++;
    if (result.details.error && !result.todo) this.success = false;
  }

  get summary() {
    return { success: this.success, counts: this.counts, duration_ms: millisSince(this.#started) };
  }

  /** Emits the last events of a whole run. */
  conclude(emit, remarks = [], coverage = undefined) {
    if (coverage?.problems.length > 0) this.success = false;
    const { summary } = this;
    const { tests, suites, passed: pass, failed: fail, cancelled, skipped, todo, topLevel } = this.counts;
    const totals = { tests, suites, pass, fail, cancelled, skipped, todo, duration_ms: summary.duration_ms };
    emit('test:plan', { nesting: 0, count: topLevel });
    for (const message of [...remarks, ...Object.entries(totals).map((total) => total.join(' '))])
      emit('test:diagnostic', { nesting: 0, message, level: 'info' });
    for (const message of coverage?.problems ?? []) emit('test:diagnostic', { nesting: 0, message, level: 'error' });
    if (coverage) emit('test:coverage', { nesting: 0, summary: coverage.summary });
    emit('test:summary', { ...summary, file: undefined });
  }
}

module.exports = { Tally, failureError, outcomeOf };
