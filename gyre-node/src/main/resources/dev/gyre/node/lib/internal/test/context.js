const { validateFunction, validateString, validateUint32 } = require('internal/validators');
const { clearTimeout, setTimeout } = require('timers');

const NOT_ASSERTIONS = ['AssertionError', 'CallTracker', 'Assert', 'strict'];
const customAssertions = new Map();

function registerAssertion(name, fn) {
  validateString(name, 'name');
  validateFunction(fn, 'fn');
  customAssertions.set(name, fn);
}

/** How many assertions and subtests a test has promised. */
class Plan {
  #actual = 0;
  #met = Promise.withResolvers();

  constructor(expected, wait) {
    Object.assign(this, { expected, wait });
  }

  count() {
    if (++this.#actual === this.expected) this.#met.resolve();
  }

  async check() {
    if (this.wait && this.#actual < this.expected) {
      const timer = this.wait === true ? undefined : setTimeout(this.#met.resolve, this.wait);
      await this.#met.promise;
      clearTimeout(timer);
    }
    if (this.#actual !== this.expected) throw `plan expected ${this.expected} assertions but received ${this.#actual}`;
  }
}

class SuiteContext {
  #test;

  constructor(test) {
    this.#test = test;
  }

  get name() {
    return this.#test.name;
  }

  get fullName() {
    const { parent, name } = this.#test;
    return parent?.parent ? `${parent.context.fullName} > ${name}` : name;
  }

  get filePath() {
    return this.#test.filePath;
  }

  get signal() {
    return this.#test.signal;
  }

  get passed() {
    return this.#test.failure === undefined;
  }

  diagnostic(message) {
    this.#test.diagnostics.push(message);
  }
}

class TestContext extends SuiteContext {
  #test;
  #assert;

  constructor(test) {
    super(test);
    this.#test = test;
  }

  get error() {
    return this.#test.failure?.error ?? null;
  }

  get mock() {
    return (this.#test.mock ??= new (require('internal/test/mock').MockTracker)());
  }

  get assert() {
    if (this.#assert) return this.#assert;
    const assert = require('assert');
    const standard = Object.keys(assert).filter((name) => !NOT_ASSERTIONS.includes(name));
    const [test, context] = [this.#test, this];
    const snapshots = {
      snapshot: (...args) => require('internal/test/snapshots').assertSnapshot(context, ...args),
      fileSnapshot: (...args) => require('internal/test/snapshots').assertFileSnapshot(...args),
    };
    this.#assert = { __proto__: null };
    for (const [name, fn] of [
      ...standard.map((key) => [key, assert[key]]),
      ...Object.entries(snapshots),
      ...customAssertions,
    ]) {
      this.#assert[name] = (...args) => {
        test.plan?.count();
        return Reflect.apply(fn, context, args);
      };
    }
    return this.#assert;
  }

  plan(count, options) {
    if (this.#test.plan) throw new Error('cannot set plan more than once');
    validateUint32(count, 'count');
    this.#test.plan = new Plan(count, options?.wait);
  }

  runOnly(value) {
    this.#test.runsOnlyMarked = Boolean(value);
  }

  skip(message) {
    this.#test.skip = message || true;
  }

  todo(message) {
    this.#test.todo = message || true;
  }

  test(...args) {
    return this.#test.declareSubtest(args, this.test);
  }

  before(fn, options) {
    this.#test.addHook('before', fn, options);
  }

  after(fn, options) {
    this.#test.addHook('after', fn, options);
  }

  beforeEach(fn, options) {
    this.#test.addHook('beforeEach', fn, options);
  }

  afterEach(fn, options) {
    this.#test.addHook('afterEach', fn, options);
  }

  waitFor(condition, { interval = 50, timeout = 1000 } = {}) {
    validateFunction(condition, 'condition');
    return new Promise((resolve, reject) => {
      let cause, retry;
      let isOver = false;
      const deadline = setTimeout(() => {
        isOver = true;
        clearTimeout(retry);
        reject(new Error('waitFor() timed out', cause));
      }, timeout);
      (async function poll() {
        try {
          resolve(await condition());
          clearTimeout(deadline);
        } catch (error) {
          cause = { cause: error };
          if (!isOver) retry = setTimeout(poll, interval);
        }
      })();
    });
  }
}

module.exports = { SuiteContext, TestContext, registerAssertion };
