const { invalidArgType } = require('internal/errors');
const cursor = require('internal/readline/cursor');
const { BaseInterface, ask, setUp } = require('internal/readline/interface');
const { validateBoolean, validateInteger } = require('internal/validators');

class Interface extends BaseInterface {
  constructor(...args) {
    super();
    setUp(this, args, (completer) => (text, done) => {
      new Promise((resolve) => resolve(completer(text))).then((result) => done(null, result), done);
    });
  }

  question(query, options) {
    return new Promise((resolve, reject) => ask(this, query, options?.signal, resolve, reject));
  }
}

/** Cursor movements, held back until they are committed. */
class Readline {
  #stream;
  #autoCommit;
  #pending = '';

  constructor(stream, options) {
    if (typeof stream?.write !== 'function') throw invalidArgType('stream', 'Writable', stream);
    this.#stream = stream;
    this.#autoCommit = options?.autoCommit ?? false;
    validateBoolean(this.#autoCommit, 'options.autoCommit');
  }

  #add(sequence) {
    if (this.#autoCommit) process.nextTick(() => this.#stream.write(sequence));
    else this.#pending += sequence;
    return this;
  }

  cursorTo(x, y) {
    validateInteger(x, 'x');
    if (y != null) validateInteger(y, 'y');
    return this.#add(cursor.to(x, y));
  }

  moveCursor(dx, dy) {
    if (!dx && !dy) return this;
    validateInteger(dx, 'dx');
    validateInteger(dy, 'dy');
    return this.#add(cursor.by(dx, dy));
  }

  clearLine(dir) {
    validateInteger(dir, 'dir', -1, 1);
    return this.#add(cursor.clearLine(dir));
  }

  clearScreenDown() {
    return this.#add(cursor.CLEAR_BELOW);
  }

  commit() {
    const sequence = this.#pending;
    this.#pending = '';
    return new Promise((resolve) => this.#stream.write(sequence, resolve));
  }

  rollback() {
    this.#pending = '';
    return this;
  }
}

module.exports = { Interface, Readline, createInterface: (...args) => new Interface(...args) };
