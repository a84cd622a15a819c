// fs.watchFile, which notices changes by asking for a file's stats again and again.
const EventEmitter = require('events');
const { resolve } = require('path');
const { clearTimeout, setTimeout } = require('timers');
const { validateFunction, validateUint32 } = require('internal/validators');
const { toPath } = require('internal/fs/arguments');
const { runWithCallback } = require('internal/fs/jobs');
const { toStats } = require('internal/fs/stats');
const trips = require('internal/fs/trips');

const COMPARED = [
  'dev',
  'ino',
  'mode',
  'uid',
  'gid',
  'size',
  'mtimeMs',
  'ctimeMs',
  'birthtimeMs',
  'mtimeNs',
  'ctimeNs',
];
const STATS_FIELDS = 14;

/** By absolute path. All the listeners of one file share its watcher. */
const watchers = new Map();

class StatWatcher extends EventEmitter {
  #path;
  #interval;
  #bigint;
  #timer;
  #stopped = false;
  #users = 1;
  #references;
  /** The stats that the last successful look gave. */
  #previous;
  /** How the last look went: 'found' or an error's code. */
  #outcome;

  constructor(path, { interval, bigint, persistent }) {
    super();
    this.#path = path;
    this.#interval = Math.max(1, interval);
    this.#bigint = bigint;
    this.#references = persistent ? 1 : 0;
    this.#previous = this.#emptyStats();
    this.#look();
  }

  /** Counts a listener that came or went: each may hold one reference. */
  static addUsers(watcher, count) {
    watcher.#users += count;
    watcher.#addReferences(count);
  }

  stop() {
    if (this.#stopped) return;
    this.#stopped = true;
    clearTimeout(this.#timer);
    if (watchers.get(this.#path) === this) watchers.delete(this.#path);
    process.nextTick(() => this.emit('stop'));
  }

  ref() {
    return this.#addReferences(1);
  }

  unref() {
    return this.#addReferences(-1);
  }

  #addReferences(count) {
    this.#references = Math.max(0, Math.min(this.#references + count, this.#users));
    if (this.#references > 0) this.#timer?.ref();
    else this.#timer?.unref();
    return this;
  }

  #emptyStats() {
    return toStats(Array(STATS_FIELDS).fill(this.#bigint ? 0n : 0));
  }

  #look() {
    runWithCallback(trips.stat(this.#path, { bigint: this.#bigint }), (error, stats) => {
      if (this.#stopped) return;
      if (error && error.syscall === undefined) {
        this.stop(); // The policy will refuse every time.
        return void this.emit('error', error);
      }
      this.#timer = setTimeout(() => this.#look(), this.#interval);
      this.#addReferences(0);
      this.#compare(error?.code ?? 'found', stats);
    });
  }

  #compare(outcome, stats) {
    const previous = this.#previous;
    const lastOutcome = this.#outcome;
    this.#outcome = outcome;
    this.#previous = stats ?? previous;
    if (lastOutcome === undefined && stats) return;
    if (outcome !== lastOutcome || (stats && COMPARED.some((field) => stats[field] !== previous[field]))) {
      this.emit('change', stats ?? this.#emptyStats(), previous);
    }
  }
}

function watchFile(given, options, listener) {
  const path = resolve(toPath(given));
  if (options === null || typeof options !== 'object') [options, listener] = [{}, options];
  const { interval = 5007, persistent = true, bigint } = options;
  validateFunction(listener, 'listener');
  if (watchers.has(path)) {
    StatWatcher.addUsers(watchers.get(path), 1);
  } else {
    validateUint32(interval, 'interval');
    watchers.set(path, new StatWatcher(path, { interval, persistent, bigint: bigint === true }));
  }
  return watchers.get(path).on('change', listener);
}

function unwatchFile(given, listener) {
  const watcher = watchers.get(resolve(toPath(given)));
  if (watcher === undefined) return;
  const before = watcher.listenerCount('change');
  if (typeof listener === 'function') watcher.off('change', listener);
  else watcher.removeAllListeners('change');
  StatWatcher.addUsers(watcher, watcher.listenerCount('change') - before);
  if (watcher.listenerCount('change') === 0) watcher.stop();
}

module.exports = { watchFile, unwatchFile };
