// Consoles that write to streams of the user's choice.

const { codedError } = require('internal/errors');
const { wantsColors } = require('internal/util/terminal-text');
const { validateInteger, validateObject, validateOneOf } = require('internal/validators');

const ignore = () => {};

function configure(state, first, second, third) {
  const isOptions = first && typeof first.write !== 'function';
  const given = isOptions ? first : { stdout: first, stderr: second, ignoreErrors: third };
  const { stdout, stderr = stdout, ignoreErrors = true, colorMode = 'auto', groupIndentation, inspectOptions } = given;
  for (const [name, stream] of Object.entries({ stdout, stderr })) {
    if (typeof stream?.write !== 'function') {
      throw codedError(
        TypeError,
        'ERR_CONSOLE_WRITABLE_STREAM',
        `Console expects a writable stream instance for ${name}`,
      );
    }
  }
  validateOneOf(colorMode, 'colorMode', ['auto', true, false]);
  if (groupIndentation !== undefined) validateInteger(groupIndentation, 'groupIndentation', 0, 1000);
  if (inspectOptions !== undefined) validateObject(inspectOptions, 'options.inspectOptions');
  state.streams = [undefined, stdout, stderr];
  const byStream = inspectOptions instanceof Map ? (stream) => inspectOptions.get(stream) : () => inspectOptions;
  const inspectOptionsByFd = state.streams.map(byStream);
  if (given.colorMode !== undefined && inspectOptionsByFd.some((options) => options?.colors !== undefined)) {
    const message = 'Option "options.inspectOptions.color" cannot be used in combination with option "colorMode"';
    throw codedError(TypeError, 'ERR_INCOMPATIBLE_OPTION_PAIR', message);
  }
  state.options = { throwsErrors: !ignoreErrors, colorMode, groupIndentation, inspectOptionsByFd };
}

function inspectOptions({ options, streams }, fd) {
  const mode = options?.colorMode ?? 'auto';
  const given = options?.inspectOptionsByFd[fd];
  const colors = mode === 'auto' ? wantsColors(streams[fd]) : mode;
  return colors && given?.colors === undefined ? { ...given, colors } : { ...given };
}

function write({ options, streams }, fd, text) {
  const stream = streams[fd];
  if (options?.throwsErrors) {
    stream.write(text);
    return;
  }
  // A stream reports a failure during the call, or just after it has told the callback.
  stream.once?.('error', ignore);
  try {
    stream.write(text, (error) => {
      if (error && !stream._writableState?.errorEmitted && stream.listenerCount('error') === 0)
        stream.once('error', ignore);
    });
  } catch (error) {
    if (error instanceof RangeError && error.message === 'Maximum call stack size exceeded') throw error;
  } finally {
    stream.removeListener?.('error', ignore);
  }
}

module.exports = { configure, inspectOptions, write };
