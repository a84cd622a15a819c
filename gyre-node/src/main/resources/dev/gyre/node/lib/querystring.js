const DEFAULT_MAX_KEYS = 1000;

function unescapeBuffer(text, plusIsSpace = false) {
  const spaced = plusIsSpace ? text.replaceAll('+', ' ') : text;
  const bytes = spaced.replace(/%([\da-f]{2})/gi, (_, digits) => String.fromCharCode(parseInt(digits, 16)));
  return require('buffer').Buffer.from(bytes, 'latin1');
}

function unescape(text, plusIsSpace) {
  try {
    return decodeURIComponent(text);
  } catch {
    return querystring.unescapeBuffer(text, plusIsSpace).toString();
  }
}

function escape(value) {
  const text = typeof value === 'object' ? String(value) : `${value}`;
  try {
    // Node takes whatever follows a surrogate for its other half.
    return encodeURIComponent(text.isWellFormed() ? text : text.replace(/[\ud800-\udfff][^]/g, asSurrogatePair));
  } catch {
    throw require('internal/errors').codedError(URIError, 'ERR_INVALID_URI', 'URI malformed');
  }
}

function asSurrogatePair(units) {
  return String.fromCharCode(0xd800 | (units.charCodeAt(0) & 0x3ff), 0xdc00 | (units.charCodeAt(1) & 0x3ff));
}

function textOf(value) {
  const printable = ['string', 'bigint', 'boolean'].includes(typeof value) || Number.isFinite(value);
  return printable ? `${value}` : '';
}

function stringify(object, separator, assignment, options) {
  if (typeof object !== 'object' || object === null) return '';
  const encode = typeof options?.encodeURIComponent === 'function' ? options.encodeURIComponent : querystring.escape;
  const fields = [];
  for (const [key, values] of Object.entries(object)) {
    const start = `${encode(key)}${assignment || '='}`;
    for (const value of Array.isArray(values) ? values : [values]) fields.push(start + encode(textOf(value)));
  }
  return fields.join(separator || '&');
}

function decoderFor(options) {
  const decode = typeof options?.decodeURIComponent === 'function' ? options.decodeURIComponent : querystring.unescape;
  if (decode === unescape) {
    return (text) => (/%[\da-f]{2}/i.test(text) ? unescape(text.replaceAll('+', ' ')) : text.replaceAll('+', ' '));
  }
  return (text) => {
    const escaped = text.replaceAll('+', '%20');
    try {
      return text === '' ? text : decode(escaped);
    } catch {
      return querystring.unescape(escaped, true);
    }
  };
}

function parse(query, separator, assignment, options) {
  const result = { __proto__: null };
  if (typeof query !== 'string' || query === '') return result;
  const between = separator ? `${separator}` : '&';
  const equals = assignment ? `${assignment}` : '=';
  const maxKeys = typeof options?.maxKeys === 'number' ? options.maxKeys : DEFAULT_MAX_KEYS;
  const decode = decoderFor(options);

  const limit = maxKeys > 0 && maxKeys < 2 ** 32 ? maxKeys : undefined;
  for (const field of between === '' ? [query] : query.split(between, limit)) {
    if (field === '') continue;
    const split = field.indexOf(equals);
    const key = decode(split < 0 ? field : field.slice(0, split));
    const value = split < 0 ? '' : decode(field.slice(split + equals.length));
    const earlier = result[key];
    if (Array.isArray(earlier)) earlier.push(value);
    else result[key] = earlier === undefined ? value : [earlier, value];
  }
  return result;
}

// Programs replace `escape` and `unescape` here to change how all queries are treated.
const querystring = { unescapeBuffer, unescape, escape, stringify, encode: stringify, parse, decode: parse };

module.exports = querystring;
