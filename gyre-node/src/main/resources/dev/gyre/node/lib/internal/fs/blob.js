// fs.openAsBlob. The file is read at once, so the blob does not notice later changes.
const { Blob } = require('buffer');
const { codedError } = require('internal/errors');
const { validateObject, validateString } = require('internal/validators');
const { toPath } = require('internal/fs/arguments');
const { runAsPromise } = require('internal/fs/jobs');
const { readFile } = require('internal/fs/whole-files');

module.exports = function openAsBlob(path, options = {}) {
  validateObject(options, 'options');
  const type = options.type || '';
  validateString(type, 'options.type');
  if (!binding('fs.Files').exists(toPath(path))) {
    throw codedError(TypeError, 'ERR_INVALID_ARG_VALUE', 'Unable to open file as blob');
  }
  return runAsPromise(readFile('promise', path)).then((bytes) => new Blob([bytes], { type }));
};
