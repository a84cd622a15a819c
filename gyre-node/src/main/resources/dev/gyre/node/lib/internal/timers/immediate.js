const { tracking } = require('internal/scheduling');
const contexts = require('internal/async-context');

const counts = { referenced: 0 };

/** The immediates that the loop holds, by the numbers that it knows them by. */
const waiting = [];
let native;

class Immediate {
  #slot;
  #context = contexts.isInUse ? contexts.captureContext() : undefined;
  #tracked;
  #referenced = true;

  static {
    native = binding('Scheduling').openImmediates((slot) => {
      const immediate = waiting[slot];
      if (contexts.isInUse) contexts.enterContext(immediate.#context);
      if (immediate.#tracked === undefined) immediate.#fire();
      else immediate.#tracked();
    });
  }

  constructor(callback, args) {
    this._onImmediate = callback;
    this._argv = args.length === 0 ? undefined : args;
    this._destroyed = false;
    counts.referenced++;
    this.#tracked = tracking.track?.('Immediate', this, this.#fire.bind(this));
    this.#slot = native.start();
    waiting[this.#slot] = this;
  }

  #fire() {
    this.#finish();
    try {
      if (this._argv === undefined) this._onImmediate();
      else Reflect.apply(this._onImmediate, this, this._argv);
    } finally {
      this._onImmediate = null;
    }
  }

  #finish() {
    if (this.#referenced) counts.referenced--;
    this.#referenced = false;
    this._destroyed = true;
    waiting[this.#slot] = undefined;
    this.#tracked?.destroy();
  }

  #setReferenced(referenced) {
    if (waiting[this.#slot] === this && this.#referenced !== referenced) {
      this.#referenced = referenced;
      counts.referenced += referenced ? 1 : -1;
      native.setReferenced(this.#slot, referenced);
    }
    return this;
  }

  ref() {
    return this.#setReferenced(true);
  }

  unref() {
    return this.#setReferenced(false);
  }

  hasRef() {
    return this.#referenced;
  }

  [Symbol.dispose]() {
    if (waiting[this.#slot] === this) {
      this.#finish();
      this._onImmediate = null;
      native.cancel(this.#slot);
    }
  }
}

module.exports = { Immediate, counts };
