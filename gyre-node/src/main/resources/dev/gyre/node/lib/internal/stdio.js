// Lets console print without the cost of loading streams, until the program uses them itself.
const native = binding('Process');
const streams = [];
// A standard stream on which console's write has failed, until it reports so. It would only queue and drop more.
const failing = [];
// In a worker, the streams lead to the parent instead.
let redirection;
const NAMES = ['stdin', 'stdout', 'stderr'];

function streamOf(fd) {
  const factory = () => require('internal/process/streams');
  streams[fd] ??= redirection?.create(fd) ?? (fd === 0 ? factory().createStdin() : factory().createOutput(fd));
  return streams[fd];
}

const getters = NAMES.map((name, fd) => {
  const get = () => streamOf(fd);
  Object.defineProperty(process, name, { get, enumerable: true, configurable: true });
  return get;
});

const isUntouched = (fd) =>
  streams[fd] === undefined && Object.getOwnPropertyDescriptor(process, NAMES[fd])?.get === getters[fd];

const ignore = () => {};

/** After a failure the stream takes over, to raise its errors as Node's does. */
function wroteDirectly(fd, text) {
  try {
    (redirection ?? native).write(fd, text);
    return true;
  } catch (error) {
    if (error.syscall === undefined) throw error;
    return false;
  }
}

/** Like console, it lets a failed write pass. */
function write(fd, text) {
  try {
    if (isUntouched(fd) && wroteDirectly(fd, text)) return;
    const stream = process[NAMES[fd]];
    if (failing[fd] === stream && !Object.hasOwn(stream, 'write')) return;
    stream.write(text, (error) => {
      failing[fd] = undefined;
      if (error && !stream._writableState?.errorEmitted && stream.listenerCount('error') === 0)
        stream.once('error', ignore);
    });
    if (stream._isStdio && stream.errored) failing[fd] = stream;
  } catch (error) {
    if (error instanceof RangeError) throw error;
  }
}

function hasColors(fd) {
  const forced = native.variable('FORCE_COLOR') !== undefined;
  if (!forced && isUntouched(fd) && !native.isTerminal(fd)) return false;
  const stream = process[NAMES[fd]];
  if (forced) return require('tty').WriteStream.prototype.getColorDepth() > 2;
  return Boolean(stream.isTTY) && (stream.getColorDepth?.() ?? 4) > 2;
}

module.exports = { hasColors, write, redirect: (to) => (redirection = to) };
