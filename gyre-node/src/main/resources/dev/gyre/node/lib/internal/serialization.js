const { untimedAtFirst } = require('internal/first-call');
const { codedError, missingArgs } = require('internal/errors');

const notConvertible = (what) =>
  codedError(TypeError, 'ERR_INVALID_ARG_TYPE', `Failed to execute 'structuredClone': ${what}.`);

function transferListOf(options) {
  if (options != null && Object(options) !== options)
    throw notConvertible('Options cannot be converted to a dictionary');
  const { transfer = [] } = options ?? {};
  if (Object(transfer) !== transfer || typeof transfer[Symbol.iterator] !== 'function') {
    throw notConvertible('transfer in Options can not be converted to sequence');
  }
  return [...transfer];
}

const clone = untimedAtFirst((value, options) => {
  const { pack, unpack } = require('internal/serialization/parcel');
  return unpack(pack(value, transferListOf(options))).data;
});

function structuredClone(value, options = undefined) {
  if (arguments.length === 0) throw missingArgs('value');
  return clone(value, options);
}

module.exports = { structuredClone };
