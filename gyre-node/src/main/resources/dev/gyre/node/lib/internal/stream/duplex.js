const { Stream, defineAccessors, extend, listenerTable } = require('internal/stream/base');
const { begin } = require('internal/stream/lifecycle');
const { Readable } = require('internal/stream/readable');
const { ReadableState } = require('internal/stream/readable-state');
const { startReading } = require('internal/stream/reading');
const { NO_OPTIONS } = require('internal/stream/settings');
const { adoptWriteMethods, writeAccessors, writeMethods } = require('internal/stream/writable');
const { WritableState } = require('internal/stream/writable-state');
const { startWriting } = require('internal/stream/writing');

const Listeners = listenerTable(function () {
  this.close = undefined;
  this.error = undefined;
  this.prefinish = undefined;
  this.finish = undefined;
  this.drain = undefined;
  this.data = undefined;
  this.end = undefined;
  this.readable = undefined;
});

function startBoth(stream) {
  startReading(stream);
  startWriting(stream);
}

function Duplex(options) {
  if (!(this instanceof Duplex)) return new Duplex(options);
  options ??= NO_OPTIONS;
  this._events ??= new Listeners();
  const input = (this._readableState = new ReadableState(options, this, true));
  const output = (this._writableState = new WritableState(options, this, true));
  this.allowHalfOpen = options.allowHalfOpen !== false;
  if (options.readable === false) {
    input.readable = false;
    input.ended = input.endEmitted = true;
  }
  if (options.writable === false) {
    output.writable = false;
    output.ending = output.ended = output.finished = true;
  }
  if (typeof options.read === 'function') this._read = options.read;
  adoptWriteMethods(this, options);
  Stream.call(this, options);
  begin(this, options, startBoth);
}

extend(Duplex, Readable, writeMethods);

defineAccessors(Duplex, writeAccessors);
defineAccessors(Duplex, {
  get destroyed() {
    return Boolean(this._readableState?.destroyed && this._writableState?.destroyed);
  },
  set destroyed(destroyed) {
    const { _readableState: input, _writableState: output } = this;
    if (input && output) input.destroyed = output.destroyed = Boolean(destroyed);
  },
});

Object.assign(Duplex, {
  from: (body) => require('internal/stream/duplex-from').duplexFrom(body, 'body'),
  fromWeb: (pair, options) => require('internal/stream/web-adapters').duplexFromWeb(pair, options),
  toWeb: (stream, options) => require('internal/stream/web-adapters').duplexToWeb(stream, options),
});

module.exports = { Duplex };
