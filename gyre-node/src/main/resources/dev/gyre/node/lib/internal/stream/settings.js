// The options of a stream's constructor that both sides read.
const { Buffer } = require('buffer');

const defaults = { bytes: process.platform === 'win32' ? 16 * 1024 : 64 * 1024, objects: 16 };

function getDefaultHighWaterMark(objectMode) {
  return objectMode ? defaults.objects : defaults.bytes;
}

function setDefaultHighWaterMark(objectMode, value) {
  require('internal/validators').validateInteger(value, 'value', 0);
  defaults[objectMode ? 'objects' : 'bytes'] = value;
}

/** `sideOption` names the option for one side of a Duplex, and is null for other streams. */
function highWaterMarkOf(options, sideOption, objectMode) {
  const given = options.highWaterMark ?? (sideOption === null ? null : options[sideOption]);
  if (given == null) return getDefaultHighWaterMark(objectMode);
  if (Number.isInteger(given) && given >= 0) return given;
  throw require('internal/errors').invalidArgValue(`options.${sideOption ?? 'highWaterMark'}`, given);
}

function checkEncoding(encoding) {
  if (!Buffer.isEncoding(encoding)) throw require('internal/stream/errors').unknownEncoding(encoding);
  return encoding;
}

function defaultEncodingOf({ defaultEncoding }) {
  return defaultEncoding == null || defaultEncoding === 'utf-8' ? 'utf8' : checkEncoding(defaultEncoding);
}

const NO_OPTIONS = Object.freeze({});

module.exports = {
  NO_OPTIONS,
  checkEncoding,
  defaultEncodingOf,
  getDefaultHighWaterMark,
  highWaterMarkOf,
  setDefaultHighWaterMark,
};
