const { invalidArgType, invalidArgValue } = require('internal/errors');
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

/** The codes that turn a style on and off. It has a name, or is a colour such as `#f80` or `#ff8800`. */
function codesOf(style) {
  if (typeof style !== 'string' || !style.startsWith('#')) {
    if (!colors[style]) validateOneOf(style, 'format', Object.getOwnPropertyNames(colors));
    return colors[style];
  }
  if (!/^#([\da-f]{3}){1,2}$/i.test(style))
    throw invalidArgValue('format', style, 'must be a valid hex color (#RGB or #RRGGBB)');
  const digits = style.length === 4 ? style.slice(1).replace(/./g, '$&$&') : style.slice(1);
  const channels = digits.match(/../g).map((pair) => parseInt(pair, 16));
  return [`38;2;${channels.join(';')}`, 39];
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
  const styles = (Array.isArray(format) ? format : [format]).filter((style) => style !== 'none').map(codesOf);
  if (validateStream && !(stream ? wantsColors(stream) : require('internal/stdio').hasColors(1))) return text;
  return styles.reduceRight(paint, text);
}

module.exports = { styleText };
