// What kind of stream a value is. Packages bring their own stream classes, so these go by shape.
const has = (value, method) => typeof value?.[method] === 'function';

function isNodeStream(value) {
  if (value?._readableState || value?._writableState) return true;
  return has(value, 'on') && (has(value, 'write') || has(value, 'pipe'));
}

/** A Writable has a `pipe` too, which only fails. */
function hasReadableSide(value) {
  if (!has(value, 'pipe') || !has(value, 'on')) return false;
  return !value._writableState || (Boolean(value._readableState) && value._readableState.readable !== false);
}

function hasWritableSide(value) {
  return has(value, 'write') && has(value, 'on') && (!value._readableState || value._writableState?.writable !== false);
}

function isWebReadable(value) {
  return has(value, 'getReader') && has(value, 'pipeThrough') && has(value, 'cancel') && !isNodeStream(value);
}

function isWebWritable(value) {
  return has(value, 'getWriter') && has(value, 'abort') && !isNodeStream(value);
}

function isWebTransform(value) {
  return typeof value?.readable === 'object' && typeof value.writable === 'object' && !isNodeStream(value);
}

module.exports = {
  hasReadableSide,
  hasWritableSide,
  isNodeStream,
  isWebReadable,
  isWebTransform,
  isWebWritable,
  isWebStream: (value) => isWebReadable(value) || isWebWritable(value) || isWebTransform(value),
  isAsyncIterable: (value) => has(value, Symbol.asyncIterator),
  isIterable: (value) => has(value, Symbol.asyncIterator) || has(value, Symbol.iterator),
  isClientRequest: (value) => Boolean(value?.setHeader) && has(value, 'abort'),
  isOutgoingMessage: (value) => typeof value._closed === 'boolean' && typeof value._defaultKeepAlive === 'boolean',
  isServerRequest: (value) => typeof value._dumped === 'boolean' && value.req?.upgradeOrConnect === undefined,
};
