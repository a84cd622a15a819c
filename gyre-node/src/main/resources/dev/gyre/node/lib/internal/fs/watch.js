// fs.watch and fs.promises.watch.
const EventEmitter = require('events');
const { basename } = require('path');
const { codedError, invalidArgType, invalidArgValue } = require('internal/errors');
const { validateBoolean, validateInteger, validateObject, validateOneOf } = require('internal/validators');
const { encodeName, throwIfAborted, toOptions, toPath } = require('internal/fs/arguments');
const { runSync } = require('internal/fs/jobs');
const trips = require('internal/fs/trips');
const { PathSource, TreeSource } = require('internal/fs/watch-sources');

function ignoreTest(rule, name) {
  if (typeof rule === 'function') return rule;
  if (rule instanceof RegExp) return (path) => path.search(rule) >= 0;
  if (typeof rule !== 'string') throw invalidArgType(name, ['string', 'RegExp', 'Function'], rule);
  if (rule === '') throw invalidArgValue(name, rule, 'must be a non-empty string');
  const { compile, matches } = require('internal/fs/glob-pattern');
  const patterns = compile(rule);
  return (path) => patterns.some((segments) => matches(segments, segments.length === 1 ? basename(path) : path));
}

function ignoreTests(ignore) {
  if (ignore == null) return [];
  if (!Array.isArray(ignore)) return [ignoreTest(ignore, 'options.ignore')];
  return ignore.map((rule, index) => ignoreTest(rule, `options.ignore[${index}]`));
}

class FSWatcher extends EventEmitter {
  #source;
  #forgetSignal;

  constructor(path, { encoding, ignore, persistent, recursive, signal }) {
    super();
    const tests = ignoreTests(ignore);
    const isIgnored = (name) => tests.some((test) => test(name));
    const report = (type, name) => this.emit('change', type, encodeName(name, encoding));
    this.#source =
      recursive && runSync(trips.stat(path, { orNothing: true }))?.isDirectory()
        ? new TreeSource(path, { report, isIgnored, fail: (error) => this.emit('error', error) })
        : new PathSource(path, (type, name) => isIgnored(name) || report(type, name));
    if (!(persistent ?? true)) this.unref();
    const close = () => this.close();
    if (signal?.aborted) {
      process.nextTick(close);
    } else if (signal) {
      signal.addEventListener('abort', close, { once: true });
      this.#forgetSignal = () => signal.removeEventListener('abort', close);
    }
  }

  /** Does nothing, as in Node: a watcher starts when it is made. */
  start() {}

  close() {
    if (this.#source === undefined) return;
    this.#source.close();
    this.#source = undefined;
    this.#forgetSignal?.();
    process.nextTick(() => this.emit('close'));
  }

  ref() {
    this.#source?.setReferenced(true);
    return this;
  }

  unref() {
    this.#source?.setReferenced(false);
    return this;
  }
}

function watch(path, given, listener) {
  const options = toOptions(given);
  if (options.recursive) validateBoolean(options.recursive, 'options.recursive');
  const watcher = new FSWatcher(toPath(path, 'filename'), options);
  if (typeof given === 'function') listener = given;
  if (listener) watcher.on('change', listener);
  return watcher;
}

async function* iterate(given, options = {}) {
  const path = toPath(given);
  validateObject(options, 'options');
  const { persistent = true, recursive = false, maxQueue = 2048, overflow = 'ignore', signal } = options;
  validateBoolean(persistent, 'options.persistent');
  validateBoolean(recursive, 'options.recursive');
  validateInteger(maxQueue, 'options.maxQueue');
  validateOneOf(overflow, 'options.overflow', ['ignore', 'error']);
  const checked = toOptions(options);
  throwIfAborted(signal);

  const queue = [];
  let failure;
  let wake;
  const watcher = new FSWatcher(path, checked);
  watcher.on('change', (eventType, filename) => {
    if (queue.length < maxQueue) queue.push({ __proto__: null, eventType, filename });
    else if (overflow === 'ignore') process.emitWarning('fs.watch maxQueue exceeded');
    else failure = codedError(Error, 'ERR_FS_WATCH_QUEUE_OVERFLOW', `fs.watch() queued more than ${maxQueue} events`);
    wake?.();
  });
  watcher.on('error', (error) => {
    failure = error;
    wake?.();
  });
  watcher.on('close', () => wake?.());
  try {
    while (true) {
      throwIfAborted(signal);
      if (failure) throw failure;
      if (queue.length > 0) yield queue.shift();
      else await new Promise((resolve) => (wake = resolve));
    }
  } finally {
    watcher.close();
  }
}

module.exports = { watch, iterate };
