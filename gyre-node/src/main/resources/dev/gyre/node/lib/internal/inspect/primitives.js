const SHORT_ESCAPES = { 8: '\\b', 9: '\\t', 10: '\\n', 12: '\\f', 13: '\\r', 39: "\\'", 92: '\\\\' };
const SHORTEST_SPLIT_STRING = 17;

const isLead = (unit) => unit >= 0xd800 && unit <= 0xdbff;
const isTrail = (unit) => unit >= 0xdc00 && unit <= 0xdfff;

/** Escapes what would be invisible or ambiguous. A scan, since the engine is slow to compile a pattern. */
function escape(text, escapesApostrophe) {
  let escaped = '';
  let copied = 0;
  for (let i = 0; i < text.length; i++) {
    const unit = text.charCodeAt(i);
    let replacement;
    if (unit < 0x20 || unit === 92 || (unit === 39 && escapesApostrophe) || (unit >= 0x7f && unit <= 0x9f)) {
      replacement = SHORT_ESCAPES[unit] ?? `\\x${unit.toString(16).toUpperCase().padStart(2, '0')}`;
    } else if (unit < 0xd800 || unit > 0xdfff) {
      continue;
    } else if (isLead(unit) && isTrail(text.charCodeAt(i + 1))) {
      i++;
      continue;
    } else {
      replacement = `\\u${unit.toString(16)}`;
    }
    escaped += text.slice(copied, i) + replacement;
    copied = i + 1;
  }
  return escaped + text.slice(copied);
}

/** A literal in the first kind of quotes that needs no escaping. */
function quote(text) {
  if (text.includes("'")) {
    if (!text.includes('"')) return `"${escape(text, false)}"`;
    if (!text.includes('`') && !text.includes('${')) return `\`${escape(text, false)}\``;
  }
  return `'${escape(text, true)}'`;
}

function separateThousands(digits) {
  const [whole, fraction] = digits.split('.');
  const grouped = whole.replace(/\B(?=(\d{3})+$)/g, '_');
  return fraction === undefined ? grouped : `${grouped}.${fraction.replace(/\d{3}(?=\d)/g, '$&_')}`;
}

/** A number or a BigInt. */
function numeral(value, numericSeparator) {
  if (Object.is(value, -0)) return '-0';
  const digits = numericSeparator && !`${value}`.includes('e') ? separateThousands(`${value}`) : `${value}`;
  return typeof value === 'bigint' ? `${digits}n` : digits;
}

const counted = (count, noun) => `${count} ${noun}${count > 1 ? 's' : ''}`;

function showString(text, options, indentation) {
  const excess = text.length - options.maxStringLength;
  const shown = excess > 0 ? text.slice(0, options.maxStringLength) : text;
  const tooWide = shown.length >= SHORTEST_SPLIT_STRING && shown.length > options.breakLength - indentation - 4;
  const lines = tooWide && options.compact !== true && shown.includes('\n') ? shown.match(/[^\n]*\n|[^\n]+/g) : [shown];
  const literal = lines
    .map((line) => options.stylize(quote(line), 'string'))
    .join(` +\n${' '.repeat(indentation + 2)}`);
  return excess > 0 ? `${literal}... ${counted(excess, 'more character')}` : literal;
}

function showPrimitive(value, options, indentation) {
  const type = value === null ? 'null' : typeof value;
  if (type === 'string') return showString(value, options, indentation);
  const isNumeric = type === 'number' || type === 'bigint';
  return options.stylize(isNumeric ? numeral(value, options.numericSeparator) : String(value), type);
}

function isPlainName(name) {
  for (let i = 0; i < name.length; i++) {
    const char = name[i];
    const isLetter = (char >= 'a' && char <= 'z') || (char >= 'A' && char <= 'Z') || char === '_';
    if (!isLetter && (i === 0 || char < '0' || char > '9')) return false;
  }
  return name !== '';
}

function showKey(key, enumerable, options) {
  let shown;
  if (typeof key === 'symbol') shown = options.stylize(escape(String(key), true), 'symbol');
  else if (key === '__proto__') return "['__proto__']";
  else shown = isPlainName(key) ? options.stylize(key, 'name') : options.stylize(quote(key), 'string');
  return enumerable ? shown : `[${shown}]`;
}

module.exports = { counted, numeral, showKey, showPrimitive };
