const { tracking } = require('internal/scheduling');
const native = binding('Scheduling');

const counts = { referenced: 0 };

class Immediate {
  #handle;
  #tracked;
  #referenced = true;

  constructor(callback, args) {
    this._onImmediate = callback;
    this._argv = args.length === 0 ? undefined : args;
    this._destroyed = false;
    counts.referenced++;
    this.#tracked = tracking.track?.('Immediate', this, this.#fire.bind(this));
    this.#handle = native.setImmediate(this.#tracked ?? this.#fire, this);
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
    this.#tracked?.destroy();
  }

  #setReferenced(referenced) {
    if (!this._destroyed && this.#referenced !== referenced) {
      this.#referenced = referenced;
      counts.referenced += referenced ? 1 : -1;
      (referenced ? native.refImmediate : native.unrefImmediate)(this.#handle);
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
    if (!this._destroyed) {
      this.#finish();
      this._onImmediate = null;
      native.cancelImmediate(this.#handle);
    }
  }
}

module.exports = { Immediate, counts };
