// fs.realpath, which unlike the system's resolves dots first, and blames the name that is missing.
const { basename, dirname, join, resolve } = require('path');
const { isBytes, toPath, unwrapUrl } = require('internal/fs/arguments');
const trips = require('internal/fs/trips');

/** What a link under /proc holds for something without a name, such as `pipe:[7]`. */
const NAMELESS = /^\w+:\[\d+\]$/;

function* resolveLinks(path) {
  try {
    return yield trips.realpath(path);
  } catch (error) {
    if (error.syscall === undefined || dirname(path) === path) throw error;
  }
  const parent = yield resolveLinks(dirname(path));
  const child = join(parent, basename(path));
  if (!(yield trips.stat(child, { follow: false })).isSymbolicLink()) return child;
  yield trips.stat(child); // Fails for a dangling or circular link.
  const content = yield trips.readlink(child);
  return NAMELESS.test(content) ? join(parent, content) : yield resolveLinks(resolve(parent, content));
}

function* resolveAndEncode(path, encode) {
  return encode(yield resolveLinks(path));
}

module.exports = function realpath(given, encode) {
  const path = unwrapUrl(given);
  return resolveAndEncode(resolve(toPath(isBytes(path) ? path : String(path))), encode);
};
