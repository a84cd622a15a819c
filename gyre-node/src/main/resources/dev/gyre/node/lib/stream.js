const { lazyProperties } = require('internal/lazy');
const { Stream, Readable, Writable, Duplex, destroyer } = require('internal/stream/core');
const { part } = require('internal/stream/library');

const { isDestroyed, isDisturbed, isErrored, isReadable, isWritable } = part('utils');
const { getDefaultHighWaterMark, setDefaultHighWaterMark } = part('state');
const transforms = () => require('internal/stream/transforms');

module.exports = Object.assign(Stream, {
  Stream,
  Readable,
  Writable,
  Duplex,
  isDestroyed,
  isDisturbed,
  isErrored,
  isReadable,
  isWritable,
  getDefaultHighWaterMark,
  setDefaultHighWaterMark,
  addAbortSignal: part('add-abort-signal').addAbortSignal,
  destroy: destroyer,
});

lazyProperties(
  Stream,
  {
    Transform: () => transforms().Transform,
    PassThrough: () => transforms().PassThrough,
    duplexPair: () => transforms().duplexPair,
    finished: () => require('internal/stream/finished'),
    pipeline: () => require('internal/stream/pipeline').pipeline,
    compose: () => part('compose'),
    promises: () => require('stream/promises'),
  },
  { enumerable: true },
);
