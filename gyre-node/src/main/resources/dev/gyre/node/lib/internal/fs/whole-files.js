// readFile, writeFile and appendFile, with as many trips as the profile's Node makes.
const { Buffer } = require('buffer');
const { codedError, invalidArgType } = require('internal/errors');
const { validateBoolean } = require('internal/validators');
const { throwIfAborted, toFd, toFlags, toMode, toOptions, toPath } = require('internal/fs/arguments');
const { awaiting, followedBy, throughModule } = require('internal/fs/jobs');
const trips = require('internal/fs/trips');

const KIB = 1024;
const LARGEST_FILE = 2 ** 31 - 1;
const { readFileSizes, promisedReadFileSizes } = binding('Profile');
const styleOf = ([known, unknown]) => ({ known, unknown });

/** For each form: the bytes in one read of a file of known and of unknown size. */
const READ_STYLES = {
  sync: { known: LARGEST_FILE, unknown: 64 * KIB },
  callback: styleOf(readFileSizes),
  promise: styleOf(promisedReadFileSizes),
};

const isDescriptor = (file) => typeof file === 'number' && file === (file | 0);

function refuseIfTooLarge(size) {
  if (size > LARGEST_FILE)
    throw codedError(RangeError, 'ERR_FS_FILE_TOO_LARGE', `File size (${size}) is greater than 2 GiB`);
}

function* readKnownSize(fd, size, chunkBytes, signal) {
  const bytes = Buffer.allocUnsafeSlow(size);
  let filled = 0;
  while (filled < size) {
    throwIfAborted(signal);
    const count = yield trips.read(fd, bytes, filled, Math.min(chunkBytes, size - filled));
    if (count === 0) return bytes.subarray(0, filled);
    filled += count;
  }
  return bytes;
}

function* readToEnd(fd, chunkBytes, signal) {
  const scratch = Buffer.allocUnsafeSlow(chunkBytes);
  const chunks = [];
  for (let total = 0; ;) {
    throwIfAborted(signal);
    const count = yield trips.read(fd, scratch, 0, chunkBytes);
    if (count === 0) return Buffer.concat(chunks, total);
    refuseIfTooLarge((total += count));
    chunks.push(Buffer.from(scratch.subarray(0, count)));
  }
}

function* readRest(fd, style, signal) {
  throwIfAborted(signal);
  const stats = yield trips.stat(fd);
  // Pipes have no size, and the files of /proc claim to be empty.
  const size = stats.isFile() ? stats.size : 0;
  refuseIfTooLarge(size);
  return yield size > 0 && style.known
    ? readKnownSize(fd, size, style.known, signal)
    : readToEnd(fd, style.unknown, signal);
}

function* readWhole(file, flags, style, { encoding, signal }) {
  throwIfAborted(signal);
  const borrowed = typeof file === 'number';
  const fd = borrowed ? file : yield trips.open(file, flags);
  const bytes = yield borrowed ? readRest(fd, style, signal) : followedBy(readRest(fd, style, signal), trips.close(fd));
  return encoding ? bytes.toString(encoding) : bytes;
}

function readFile(form, file, given) {
  const options = toOptions(given);
  if (form === 'sync') options.signal = undefined;
  return readWhole(
    isDescriptor(file) ? toFd(file) : toPath(file),
    toFlags(options.flag, 'options.flag'),
    READ_STYLES[form],
    options,
  );
}

/** The callback and synchronous forms write through `fs` itself, which packages patch. */
const PATCHABLE = {
  open: (path, flag, mode) => throughModule('open', path, flag, mode),
  write: (fd, view, offset, length) => throughModule('write', fd, view, offset, length, null),
  sync: (fd) => throughModule('fsync', fd),
  close: (fd) => throughModule('close', fd),
};
const DIRECT = {
  ...trips,
  open: (path, flag, mode) => trips.open(toPath(path), toFlags(flag), toMode(mode, 0o666)),
  write: (fd, view, offset, length) => trips.write(fd, view, offset, Math.min(length, 512 * KIB)),
};

function* writeAll(steps, fd, view, signal) {
  for (let offset = 0; offset < view.byteLength;) {
    throwIfAborted(signal);
    offset += yield steps.write(fd, view, offset, view.byteLength - offset);
  }
}

function* writeEach(fd, iterable, { encoding, signal }) {
  const chunks = (async function* () {
    yield* iterable;
  })();
  try {
    for (let next = yield awaiting(chunks.next()); !next.done; next = yield awaiting(chunks.next())) {
      throwIfAborted(signal);
      yield writeAll(
        DIRECT,
        fd,
        ArrayBuffer.isView(next.value) ? next.value : Buffer.from(next.value, encoding || 'utf8'),
        signal,
      );
    }
  } finally {
    yield awaiting(chunks.return());
  }
}

function* writeContent(steps, fd, data, options) {
  throwIfAborted(options.signal);
  yield ArrayBuffer.isView(data) ? writeAll(steps, fd, data, options.signal) : writeEach(fd, data, options);
  if (options.flush) yield steps.sync(fd);
}

function* writeWhole(steps, file, data, options) {
  throwIfAborted(options.signal);
  if (isDescriptor(file)) return yield writeContent(steps, file, data, options);
  const fd = yield steps.open(file, options.flag, options.mode);
  yield followedBy(writeContent(steps, fd, data, options), steps.close(fd));
}

const writer = (defaultFlag) => (form, file, data, given) => {
  const options = toOptions(given, { mode: 0o666 });
  options.flag ||= defaultFlag;
  if (form === 'sync') options.signal = undefined;
  validateBoolean(options.flush ?? false, 'options.flush');
  if (typeof data === 'string') {
    data = Buffer.from(data, options.encoding || 'utf8');
  } else if (
    !ArrayBuffer.isView(data) &&
    !(form === 'promise' && (data?.[Symbol.iterator] || data?.[Symbol.asyncIterator]))
  ) {
    throw invalidArgType('data', ['string', 'Buffer', 'TypedArray', 'DataView'], data);
  }
  if (isDescriptor(file)) {
    toFd(file);
  } else {
    DIRECT.open(file, options.flag, options.mode); // Only so that bad arguments throw now.
  }
  return writeWhole(form === 'promise' ? DIRECT : PATCHABLE, file, data, options);
};

module.exports = { readFile, writeFile: writer('w'), appendFile: writer('a') };
