// Transform, and PassThrough, the Transform that changes nothing.
const { extend } = require('internal/stream/base');
const { Duplex } = require('internal/stream/duplex');
const { highWaterMarkOf } = require('internal/stream/settings');

/** The callback of the last write, held back until the output is read. */
const kHeldWrite = Symbol('kHeldWrite');

/** If nothing may wait to be read, then by default nothing may wait to be written either. */
function withHighWaterMarks(options) {
  if (!options || highWaterMarkOf(options, 'readableHighWaterMark', false) !== 0) return options;
  const writableHighWaterMark = options.writableHighWaterMark || 0;
  return { ...options, highWaterMark: null, readableHighWaterMark: 0, writableHighWaterMark };
}

function Transform(options) {
  if (!(this instanceof Transform)) return new Transform(options);
  Duplex.call(this, withHighWaterMarks(options));
  // Output comes from writes, not from inside `_read`, so even the first chunk may be emitted at once.
  this._readableState.sync = false;
  this[kHeldWrite] = null;
  if (typeof options?.transform === 'function') this._transform = options.transform;
  if (typeof options?.flush === 'function') this._flush = options.flush;
  this.on('prefinish', flushAfterOwnFinal);
}

function flushAndEnd(callback) {
  const end = (error, last) => {
    if (error) return callback ? callback(error) : this.destroy(error);
    if (last != null) this.push(last);
    this.push(null);
    return callback?.();
  };
  if (typeof this._flush === 'function' && !this.destroyed) this._flush(end);
  else end();
}

/** A subclass with a `_final` of its own still has its output flushed and ended. */
function flushAfterOwnFinal() {
  if (this._final !== flushAndEnd) flushAndEnd.call(this);
}

extend(Transform, Duplex, {
  _final: flushAndEnd,

  _transform(_chunk, _encoding, _callback) {
    throw require('internal/stream/errors').notImplemented('_transform()');
  },

  _write(chunk, encoding, written) {
    const output = this._readableState;
    const lengthBefore = output.length;
    this._transform(chunk, encoding, (error, result) => {
      if (error) {
        written(error);
        return;
      }
      if (result != null) this.push(result);
      const filledOutput = output.length !== lengthBefore && output.length >= output.highWaterMark;
      // After `push(null)`, the end of the output is seen before the next chunk is taken.
      if (output.ended) process.nextTick(written);
      else if (filledOutput && !this._writableState.ended) this[kHeldWrite] = written;
      else written();
    });
  },

  _read() {
    const written = this[kHeldWrite];
    this[kHeldWrite] = null;
    written?.();
  },
});

function PassThrough(options) {
  if (!(this instanceof PassThrough)) return new PassThrough(options);
  Transform.call(this, options);
}

extend(PassThrough, Transform, {
  _transform(chunk, _encoding, callback) {
    callback(null, chunk);
  },
});

module.exports = { PassThrough, Transform };
