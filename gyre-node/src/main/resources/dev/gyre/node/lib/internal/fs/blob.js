// fs.openAsBlob. The file is read at once, and the blob can be read for as long as the file stays the same.
const { stat } = require('fs/promises');
const { blobOfFile } = require('internal/blob');
const { DOMException } = require('internal/dom-exception');
const { codedError } = require('internal/errors');
const { validateObject, validateString } = require('internal/validators');
const { toPath } = require('internal/fs/arguments');
const { runAsPromise } = require('internal/fs/jobs');
const { readFile } = require('internal/fs/whole-files');

const PIECE_BYTES = 64 * 1024;

/** Node reads piece by piece, and so also notices a change that comes meanwhile. */
async function requireSame(path, before, length) {
  for (let done = 0; done < length; done += PIECE_BYTES) {
    const now = await stat(path).catch(() => undefined);
    if (now?.size !== before.size || now.mtimeMs !== before.mtimeMs)
      throw new DOMException('The blob could not be read', 'NotReadableError');
  }
}

module.exports = function openAsBlob(path, options = {}) {
  validateObject(options, 'options');
  const type = options.type || '';
  validateString(type, 'options.type');
  if (!binding('fs.Files').exists(toPath(path))) {
    throw codedError(TypeError, 'ERR_INVALID_ARG_VALUE', 'Unable to open file as blob');
  }
  const before = require('fs').statSync(path);
  return runAsPromise(readFile('promise', path)).then((bytes) =>
    blobOfFile(bytes, type, (length) => requireSame(path, before, length)),
  );
};
