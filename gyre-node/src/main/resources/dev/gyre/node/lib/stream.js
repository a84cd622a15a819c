const { lazyExports, lazyProperties } = require('internal/lazy');
const { Stream, asBuffer } = require('internal/stream/base');
const { getDefaultHighWaterMark, setDefaultHighWaterMark } = require('internal/stream/settings');

module.exports = Object.assign(Stream, {
  Stream,
  getDefaultHighWaterMark,
  setDefaultHighWaterMark,
  _isArrayBufferView: ArrayBuffer.isView,
  _isUint8Array: (value) => require('util/types').isUint8Array(value),
  _uint8ArrayToBuffer: asBuffer,
});

lazyExports(Stream, 'internal/stream/readable', 'Readable');
lazyExports(Stream, 'internal/stream/writable', 'Writable');
lazyExports(Stream, 'internal/stream/duplex', 'Duplex');
lazyExports(Stream, 'internal/stream/transform', 'Transform PassThrough');
lazyExports(Stream, 'internal/stream/duplex-pair', 'duplexPair');
lazyExports(Stream, 'internal/stream/status', 'isDestroyed isDisturbed isErrored isReadable isWritable');
lazyExports(Stream, 'internal/stream/abort-signal', 'addAbortSignal');
lazyExports(Stream, 'internal/stream/finished', 'finished');
lazyExports(Stream, 'internal/stream/pipeline', 'pipeline');
lazyExports(Stream, 'internal/stream/compose', 'compose');
lazyProperties(Stream, {
  destroy: () => require('internal/stream/destroy').destroyAny,
  promises: () => require('stream/promises'),
});
