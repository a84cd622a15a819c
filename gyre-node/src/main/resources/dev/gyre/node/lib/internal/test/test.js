const { AsyncLocalStorage } = require('async_hooks');
const { invalidArgType } = require('internal/errors');
const { clearTimeout, millisSince, nowMillis, setTimeout } = require('internal/test/clock');
const { SuiteContext, TestContext } = require('internal/test/context');
const { callersOf } = require('internal/util/call-sites');
const { validateAbortSignal, validateFunction, validateNumber, validateUint32 } = require('internal/validators');

const HOOKS = ['before', 'after', 'beforeEach', 'afterEach'];
const MICROTASKS_BEFORE_PLAN = 3;
const OUTLIVED_PARENT = 'test did not finish before its parent and was cancelled';
const ONLY_IGNORED = "'only' and 'runOnly' require the --test-only command-line option.";

/** The test or suite whose code is running. */
const running = new AsyncLocalStorage();

let lastId = -1;

function parseArguments(args) {
  const name = args.find((arg) => typeof arg === 'string');
  const fn = args.find((arg) => typeof arg === 'function');
  const options = args.find((arg) => typeof arg === 'object' && arg !== null) ?? {};
  return { name: name || fn?.name || '<anonymous>', fn, options };
}

function limitOf(concurrency, inherited) {
  if (concurrency == null) return inherited;
  if (typeof concurrency === 'boolean') return concurrency ? Infinity : 1;
  if (typeof concurrency !== 'number') throw invalidArgType('options.concurrency', ['boolean', 'number'], concurrency);
  validateUint32(concurrency, 'options.concurrency', 1);
  return concurrency;
}

/** Calls a test's or a hook's function, which may take a callback after the context. */
function invoke(fn, context) {
  return new Promise((resolve, reject) => {
    if (fn.length < 2) {
      resolve(fn.call(context, context));
    } else if (fn.call(context, context, (error) => (error ? reject(error) : resolve())) instanceof Promise) {
      reject('passed a callback but also returned a Promise');
    }
  });
}

class Test {
  id = ++lastId;
  children = [];
  diagnostics = [];
  hooks = { before: [], after: [], beforeEach: [], afterEach: [] };
  isStarted = false;
  isFinished = false;
  /** `{ error, type }` once anything has gone wrong, with one of Node's failure types. */
  failure;
  runsOnlyMarked = false;
  plan;
  #waiting = [];
  #active = 0;
  #started = 0;
  #finished = Promise.withResolvers();
  /** Ends the wait for whichever function is running. */
  #stopWaiting;
  #controller;
  #context;
  #setUp = Promise.resolve();

  constructor(parent, { name, fn, options }, site) {
    const { skip, todo, only, expectFailure, timeout, concurrency, signal, plan } = options;
    if (timeout != null && timeout !== Infinity) validateNumber(timeout, 'options.timeout', 0, 2 ** 31 - 1);
    validateAbortSignal(signal, 'options.signal');
    Object.assign(this, { parent, name, fn, skip, only, expectFailure, site, outerSignal: signal });
    this.todo = todo || (parent?.todo && true);
    this.timeout = timeout ?? parent?.timeout;
    this.limit = limitOf(concurrency, parent?.limit ?? 1);
    this.depth = parent ? parent.depth + 1 : -1;
    this.root = parent?.root ?? this;
    for (let test = parent; only && test; test = test.isSuite ? test.parent : undefined) test.hasMarkedChild = true;
    if (plan !== undefined) this.context.plan(plan);
  }

  get isSuite() {
    return false;
  }

  get context() {
    return (this.#context ??= this.isSuite ? new SuiteContext(this) : new TestContext(this));
  }

  get signal() {
    return (this.#controller ??= new (require('internal/abort').AbortController)()).signal;
  }

  /** The names from the outermost suite down to this. */
  get path() {
    return this.parent ? [...this.parent.path, this.name] : [];
  }

  get filePath() {
    const file = this.site?.getFileName() ?? undefined;
    return file?.startsWith('file:') ? require('url').fileURLToPath(file) : file;
  }

  get location() {
    const file = require('path').relative(process.cwd(), this.filePath ?? '');
    return `${file}:${this.site?.getLineNumber()}:${this.site?.getColumnNumber()}`;
  }

  get finished() {
    return this.#finished.promise;
  }

  /** Adds a child. `caller` is the public function that the user called. */
  declare(Kind, args, caller, mark) {
    const parsed = parseArguments(args);
    parsed.options = { ...parsed.options, ...mark };
    const child = new Kind(this, parsed, callersOf(caller, 1)[0]);
    this.children.push(child);
    this.#waiting.push(child);
    this.root.announcer.enqueued(child);
    this.childAdded();
    return this.isSuite ? Promise.resolve() : child.finished;
  }

  declareSubtest(args, caller) {
    if (this.plan) this.plan.count();
    let parent = this;
    while (parent.isFinished) parent = parent.parent;
    const late = () => Promise.reject('test could not be started because its parent finished');
    return parent.declare(Test, parent === this ? args : [parseArguments(args).name, late], caller);
  }

  childAdded() {
    this.startChildren();
  }

  addHook(kind, fn, options) {
    validateFunction(fn, 'fn');
    const hook = { fn, timeout: options?.timeout ?? Infinity };
    // A test is already under way, so its `before` cannot wait for the start.
    if (kind === 'before' && !this.isSuite) this.#setUp = Promise.all([this.#setUp, this.#runHooks([hook], this)]);
    else this.hooks[kind].push(hook);
    this.hasSetUp ||= kind === 'before';
  }

  startChildren() {
    const { selection } = this.root;
    while (this.#active < this.limit && this.#waiting.length > 0) {
      const child = this.#waiting.shift();
      if (!(child.isSuite && selection.looksIntoSuites) && !selection.admits(child)) {
        child.#dismiss();
        continue;
      }
      this.#active++;
      running
        .run(child, () => child.#run())
        .then(() => {
          this.#active--;
          this.startChildren();
        });
    }
    if (this.#active === 0) this.childrenDone();
  }

  childrenDone() {}

  #dismiss() {
    this.isFiltered = this.isFinished = true;
    this.root.announcer.finished(this);
    this.#finished.resolve();
  }

  get isIdle() {
    return this.#active === 0 && this.#waiting.length === 0;
  }

  innermostRunning() {
    return this.children.findLast((child) => child.isStarted && !child.isFinished)?.innermostRunning() ?? this;
  }

  /** Fails the test, and stops waiting for it. */
  interrupt(error, type) {
    this.failure ??= { error, type };
    this.#controller?.abort();
    this.#stopWaiting?.();
  }

  cancel(reason) {
    this.interrupt(reason, 'cancelledByParent');
  }

  /** Waits for `work` until it ends, its time is up or the test is interrupted. Never rejects. */
  #attempt(work, timeout = Infinity, type = 'testCodeFailure') {
    const { promise, resolve } = Promise.withResolvers();
    const outer = this.#stopWaiting;
    const timer =
      timeout === Infinity
        ? undefined
        : setTimeout(() => this.interrupt(`test timed out after ${timeout}ms`, 'testTimeoutFailure'), timeout);
    const stop = () => {
      clearTimeout(timer);
      if (this.#stopWaiting === stopAll) this.#stopWaiting = outer;
      resolve();
    };
    const stopAll = () => {
      stop();
      outer?.();
    };
    this.#stopWaiting = stopAll;
    work().then(stop, (error) => {
      if (!this.isFinished) this.failure ??= { error, type };
      stop();
    });
    return promise;
  }

  async #runHooks(hooks, subject, evenAfterFailure = false) {
    if (hooks.length > 0 && !this.root.selection.admitsHooks()) return;
    for (const { fn, timeout } of hooks) {
      if (evenAfterFailure || !this.failure)
        await this.#attempt(() => invoke(fn, subject.context), timeout, 'hookFailed');
    }
  }

  runOwnHooks(kind) {
    return this.#runHooks(this.hooks[kind].splice(0), this, kind === 'after');
  }

  /** The hooks of every ancestor, the outermost first. */
  #inherited(kind) {
    const hooks = [];
    for (let test = this.parent; test && !this.isSuite; test = test.parent) {
      if (kind === 'beforeEach') hooks.unshift(...test.hooks[kind]);
      else hooks.push(...test.hooks[kind]);
    }
    return hooks;
  }

  async body() {
    if (this.fn) await invoke(this.fn, this.context);
    // Subtests that need no more than a few microtasks are not cut off.
    if (this.children.some((child) => !child.isFinished)) await new Promise((resolve) => process.nextTick(resolve));
    // Node takes this long to look at the plan, and suites count on assertions that come meanwhile.
    for (let i = 0; this.plan && i < MICROTASKS_BEFORE_PLAN; i++) await undefined;
    await this.plan?.check();
  }

  async #run() {
    this.isStarted = true;
    const { announcer, selection, defaultTimeout } = this.root;
    if (this.isSuite && selection.looksIntoSuites) {
      await this.#attempt(() => this.declared(), this.timeout);
      if (!selection.admits(this)) return this.#dismiss();
    }
    if (selection.ignoresMarkOf(this)) this.diagnostics.push(ONLY_IGNORED);
    this.number = ++this.parent.#started;
    announcer.dequeued(this);
    const started = nowMillis();
    if (!this.skip) {
      const abort = () => this.interrupt(this.outerSignal.reason, 'testAborted');
      if (this.outerSignal?.aborted) abort();
      this.outerSignal?.addEventListener('abort', abort);
      if (this.parent.hasSetUp) await this.parent.#setUp;
      if (this.parent.depth === -1) this.failure ??= this.parent.failure;
      const beforeEach = this.#inherited('beforeEach');
      if (beforeEach.length > 0) await this.#runHooks(beforeEach, this);
      if (!this.failure)
        await this.#attempt(() => this.body(), this.timeout ?? (this.isSuite ? Infinity : defaultTimeout));
      await this.#closeChildren();
      await this.#runHooks([...this.#inherited('afterEach'), ...this.hooks.after], this, true);
      this.outerSignal?.removeEventListener('abort', abort);
    }
    this.durationMillis = millisSince(started);
    this.#finish();
  }

  async #closeChildren() {
    for (const child of this.#waiting.splice(0)) await child.#neverRun();
    const unfinished = this.children.filter((child) => !child.isFinished);
    for (const child of unfinished) child.cancel(OUTLIVED_PARENT);
    await Promise.all(unfinished.map((child) => child.finished));
    const failed = this.children.filter((child) => child.failure && !child.todo).length;
    if (failed > 0)
      this.failure ??= { error: `${failed} subtest${failed > 1 ? 's' : ''} failed`, type: 'subtestsFailed' };
  }

  async #neverRun() {
    if (!this.root.selection.admits(this)) return this.#dismiss();
    this.number = ++this.parent.#started;
    if (!this.skip) this.cancel(OUTLIVED_PARENT);
    await this.#closeChildren();
    this.#finish();
  }

  #finish() {
    if (this.expectFailure)
      this.failure = this.failure
        ? undefined
        : { error: 'test was expected to fail but passed', type: 'expectedFailure' };
    this.isFinished = true;
    this.mock?.reset();
    this.#controller?.abort();
    this.root.announcer.finished(this);
    this.#finished.resolve();
  }
}

/** A suite's function only declares: it runs at once, and its children run when the suite's turn comes. */
class Suite extends Test {
  #built;

  constructor(parent, parsed, site) {
    super(parent, parsed, site);
    const build = async () => this.fn?.call(this.context, this.context);
    if (!this.skip)
      this.#built = running.run(this, build).catch((error) => (this.failure ??= { error, type: 'testCodeFailure' }));
  }

  get isSuite() {
    return true;
  }

  /** Resolves when this suite's function has ended, and those of the suites in it. */
  async declared() {
    await this.#built;
    for (const child of this.children) if (child.isSuite) await child.declared();
  }

  childAdded() {
    if (this.isOpen) this.startChildren();
  }

  async body() {
    await this.#built;
    await this.runOwnHooks('before');
    if (this.failure) return;
    this.isOpen = true;
    this.startChildren();
    // By index, since a running test may declare more.
    for (let i = 0; i < this.children.length; i++) await this.children[i].finished;
  }
}

/** The file itself. Its tests start once the script has declared them all. */
class Root extends Test {
  #tornDown;

  constructor({ announcer, selection, defaultTimeout, onIdle }) {
    super(undefined, { name: process.argv[1] ?? '<root>', options: {} });
    Object.assign(this, { announcer, selection, defaultTimeout, onIdle });
  }

  childAdded() {
    Promise.resolve().then(() => this.startChildren());
  }

  childrenDone() {
    if (this.selection.awaitsTest) return;
    if (this.hooks.after.length > 0) this.#tornDown = running.run(this, () => this.runOwnHooks('after'));
    if (this.onIdle) Promise.resolve(this.#tornDown).then(this.onIdle);
  }
}

module.exports = { HOOKS, Root, Suite, Test, running };
