const { AbortError, codedError, describeValue, invalidArgType } = require('internal/errors');

function maker(Class, code, describe) {
  return function make(...details) {
    return codedError(Class, code, describe(...details), undefined, make);
  };
}

const ofStream = (name, message) => maker(Error, `ERR_STREAM_${name}`, () => message);

/** Both errors as one, under the name and code of `main`. Either may be missing. */
function combined(main, other) {
  if (!main || !other || main === other) return main || other;
  if (!Array.isArray(main.errors)) {
    return Object.assign(new AggregateError([main, other], main.message), { code: main.code });
  }
  main.errors.push(other);
  return main;
}

module.exports = {
  combined,
  aborted: (signal) => new AbortError(undefined, signal && { cause: signal.reason }),
  alreadyFinished: ofStream('ALREADY_FINISHED', 'Cannot call end after a stream was finished'),
  badChunk: (chunk) => invalidArgType('chunk', ['string', 'Buffer', 'TypedArray', 'DataView'], chunk),
  badReturn: maker(
    TypeError,
    'ERR_INVALID_RETURN_VALUE',
    (expected, name, value) =>
      `Expected ${expected} to be returned from the "${name}" function but got ${describeValue(value)}.`,
  ),
  calledTwice: maker(Error, 'ERR_MULTIPLE_CALLBACK', () => 'Callback called multiple times'),
  cannotPipe: ofStream('CANNOT_PIPE', 'Cannot pipe, not readable'),
  destroyed: maker(Error, 'ERR_STREAM_DESTROYED', (method) => `Cannot call ${method} after a stream was destroyed`),
  notImplemented: maker(Error, 'ERR_METHOD_NOT_IMPLEMENTED', (method) => `The ${method} method is not implemented`),
  nullChunk: maker(TypeError, 'ERR_STREAM_NULL_VALUES', () => 'May not write null values to stream'),
  prematureClose: ofStream('PREMATURE_CLOSE', 'Premature close'),
  pushAfterEnd: ofStream('PUSH_AFTER_EOF', 'stream.push() after EOF'),
  unableToPipe: ofStream('UNABLE_TO_PIPE', 'Cannot pipe to a closed or destroyed stream'),
  unknownEncoding: maker(TypeError, 'ERR_UNKNOWN_ENCODING', (name) =>
    require('util').format('Unknown encoding: %s', name),
  ),
  unshiftAfterEnd: ofStream('UNSHIFT_AFTER_END_EVENT', 'stream.unshift() after end event'),
  writeAfterEnd: ofStream('WRITE_AFTER_END', 'write after end'),
};
