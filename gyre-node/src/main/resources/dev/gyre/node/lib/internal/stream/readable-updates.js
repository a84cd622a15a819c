// How Node 24's Readable differs from readable-stream's.
const { part } = require('internal/stream/library');

const STREAM_OPERATORS = { drop: 1, filter: 2, flatMap: 2, map: 2, take: 1 };
const PROMISE_OPERATORS = { every: 1, forEach: 2, reduce: 3, toArray: 1, some: 1, find: 2 };

/** Makes what `destination.write` throws an error of the destination, rather than of whoever pushed the chunk. */
function guardWrites(source, position, destination) {
  const listeners = source._events.data;
  const listener = Array.isArray(listeners) ? listeners[position] : listeners;
  if (listener?.name !== 'ondata') return;
  function guarded(chunk) {
    try {
      listener(chunk);
    } catch (error) {
      destination.destroy(error);
    }
  }
  // As with `once`, this lets the package remove the listener that it knows.
  guarded.listener = listener;
  if (Array.isArray(listeners)) listeners[position] = guarded;
  else source._events.data = guarded;
}

function defineOperator(prototype, name, length, run) {
  function operator(...args) {
    if (new.target) throw require('internal/errors').illegalConstructor();
    return run(part('operators'), this, args);
  }
  Object.defineProperties(operator, { name: { value: name }, length: { value: length } });
  Object.defineProperty(prototype, name, { value: operator, writable: true, configurable: true });
}

function updateReadable(Readable) {
  const { prototype } = Readable;
  const { pipe, pause, resume } = prototype;

  prototype.pipe = function (destination, options) {
    const position = this.listenerCount('data');
    pipe.call(this, destination, options);
    guardWrites(this, position, destination);
    return destination;
  };
  prototype.pause = function () {
    return this._readableState.destroyed ? this : pause.call(this);
  };
  prototype.resume = function () {
    return this._readableState.destroyed ? this : resume.call(this);
  };

  for (const [name, length] of Object.entries(STREAM_OPERATORS)) {
    defineOperator(prototype, name, length, (operators, stream, args) =>
      Readable.from(operators.streamReturningOperators[name].apply(stream, args)),
    );
  }
  for (const [name, length] of Object.entries(PROMISE_OPERATORS)) {
    defineOperator(prototype, name, length, (operators, stream, args) =>
      operators.promiseReturningOperators[name].apply(stream, args),
    );
  }
  defineOperator(prototype, 'compose', 2, (operators, stream, args) =>
    operators.streamReturningOperators.compose.apply(stream, args),
  );
}

module.exports = { updateReadable };
