const { lazyProperties } = require('internal/lazy');
const cursor = require('internal/readline/cursor');
const { BaseInterface, ask, setUp } = require('internal/readline/interface');

/** A function and not a class, because packages call it without `new`. */
function Interface(...args) {
  if (!(this instanceof Interface)) return new Interface(...args);
  setUp(this, args, (completer) => (completer.length === 2 ? completer : (text, done) => done(null, completer(text))));
}
Object.setPrototypeOf(Interface, BaseInterface);
Object.setPrototypeOf(Interface.prototype, BaseInterface.prototype);

Interface.prototype.question = function question(query, options, callback) {
  const answered = typeof options === 'function' ? options : callback;
  if (typeof answered === 'function') ask(this, query, options?.signal, answered, () => {});
};
Interface.prototype.question[Symbol.for('nodejs.util.promisify.custom')] = function question(query, options) {
  return new Promise((resolve, reject) => ask(this, query, options?.signal, resolve, reject));
};

function send(stream, sequence, callback) {
  if (callback !== undefined) require('internal/validators').validateFunction(callback, 'callback');
  if (stream != null && sequence !== '') return stream.write(sequence, callback);
  if (callback) process.nextTick(callback, null);
  return true;
}

function cursorTo(stream, x, y, callback) {
  if (typeof y === 'function') return cursorTo(stream, x, undefined, y);
  const { codedError, invalidArgValue } = require('internal/errors');
  if (Number.isNaN(x)) throw invalidArgValue('x', x);
  if (Number.isNaN(y)) throw invalidArgValue('y', y);
  if (stream != null && typeof x !== 'number' && typeof y === 'number') {
    throw codedError(TypeError, 'ERR_INVALID_CURSOR_POS', 'Cannot set cursor row without setting its column');
  }
  return send(stream, typeof x === 'number' ? cursor.to(x, y) : '', callback);
}

module.exports = {
  Interface,
  createInterface: (...args) => new Interface(...args),
  clearLine: (stream, direction, callback) => send(stream, cursor.clearLine(direction), callback),
  clearScreenDown: (stream, callback) => send(stream, cursor.CLEAR_BELOW, callback),
  cursorTo,
  moveCursor: (stream, dx, dy, callback) => send(stream, cursor.by(dx, dy), callback),
};
lazyProperties(
  module.exports,
  {
    emitKeypressEvents: () => require('internal/readline/keypress').emitKeypressEvents,
    promises: () => require('readline/promises'),
  },
  { enumerable: true },
);
