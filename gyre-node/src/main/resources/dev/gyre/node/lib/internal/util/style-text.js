const { invalidArgType } = require('internal/errors');
const { colors } = require('internal/inspect/colors');
const { wantsColors } = require('internal/util/terminal-text');
const { validateBoolean, validateOneOf, validateString } = require('internal/validators');

function paint(text, [on, off]) {
  const [start, end] = [`\x1b[${on}m`, `\x1b[${off}m`];
  // Styled text inside would end this style with its own. Bold and dim share their end, so that must stay.
  const resumed = text.replaceAll(end, (_, at) =>
    at + end.length === text.length ? end : off === 22 ? end + start : start,
  );
  return start + resumed + end;
}

function styleText(format, text, { validateStream = true, stream } = {}) {
  validateString(text, 'text');
  validateBoolean(validateStream, 'options.validateStream');
  if (
    validateStream &&
    stream !== undefined &&
    !['write', 'pipe', 'getWriter', 'getReader'].some((name) => typeof stream?.[name] === 'function')
  ) {
    throw invalidArgType('stream', ['ReadableStream', 'WritableStream', 'Stream'], stream);
  }
  const names = (Array.isArray(format) ? format : [format]).filter((name) => name !== 'none');
  for (const name of names) if (!colors[name]) validateOneOf(name, 'format', Object.getOwnPropertyNames(colors));
  if (validateStream && !(stream ? wantsColors(stream) : require('internal/stdio').hasColors(1))) return text;
  return names.reduceRight((styled, name) => paint(styled, colors[name]), text);
}

module.exports = { styleText };
