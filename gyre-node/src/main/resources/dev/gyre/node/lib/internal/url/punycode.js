// Punycode, as RFC 3492 defines it.
const DIGITS = 'abcdefghijklmnopqrstuvwxyz0123456789';
const BASE = DIGITS.length;
const FIRST_CODE_POINT = 128;
const FIRST_BIAS = 72;

const toCodePoints = (text) => Array.from(text, (character) => character.codePointAt(0));
const fromCodePoints = (codePoints) => codePoints.map((codePoint) => String.fromCodePoint(codePoint)).join('');

/** A digit below this ends a number. */
const threshold = (position, bias) => Math.min(Math.max(BASE * (position + 1) - bias, 1), 26);

function nextBias(delta, length, isFirst) {
  let scaled = Math.floor(delta / (isFirst ? 700 : 2));
  scaled += Math.floor(scaled / length);
  let divisions = 0;
  for (; scaled > 455; divisions++) scaled = Math.floor(scaled / 35);
  return BASE * divisions + Math.floor((BASE * scaled) / (scaled + 38));
}

function checkRange(number) {
  if (number > 0x7fffffff) throw new RangeError('Overflow: input needs wider integers to process');
}

function digitsOf(number, bias, position = 0) {
  const limit = threshold(position, bias);
  if (number < limit) return DIGITS[number];
  const rest = number - limit;
  return DIGITS[limit + (rest % (BASE - limit))] + digitsOf(Math.floor(rest / (BASE - limit)), bias, position + 1);
}

function encode(text) {
  const codePoints = toCodePoints(text);
  const basic = fromCodePoints(codePoints.filter((codePoint) => codePoint < FIRST_CODE_POINT));
  const others = [...new Set(codePoints.filter((codePoint) => codePoint >= FIRST_CODE_POINT))].sort((a, b) => a - b);
  let output = basic === '' ? '' : `${basic}-`;
  let placed = basic.length;
  let reached = FIRST_CODE_POINT;
  let bias = FIRST_BIAS;
  let delta = 0;
  for (const current of others) {
    delta += (current - reached) * (placed + 1);
    for (const codePoint of codePoints) {
      if (codePoint < current) delta++;
      if (codePoint !== current) continue;
      checkRange(delta);
      output += digitsOf(delta, bias);
      bias = nextBias(delta, placed + 1, placed === basic.length);
      placed++;
      delta = 0;
    }
    delta++;
    reached = current + 1;
  }
  return output;
}

function decode(text) {
  const basic = text.slice(0, Math.max(text.lastIndexOf('-'), 0));
  if (/[^\0-\x7f]/.test(basic)) throw new RangeError('Illegal input >= 0x80 (not a basic code point)');
  const codePoints = toCodePoints(basic);
  let read = basic === '' ? 0 : basic.length + 1;
  let bias = FIRST_BIAS;

  function readNumber() {
    for (let position = 0, weight = 1, number = 0; ; position++) {
      const digit = /^[a-z\d]$/i.test(text[read] ?? '') ? DIGITS.indexOf(text[read++].toLowerCase()) : -1;
      if (digit < 0) throw new RangeError('Invalid input');
      number += digit * weight;
      checkRange(number);
      if (digit < threshold(position, bias)) return number;
      weight *= BASE - threshold(position, bias);
    }
  }

  for (let codePoint = FIRST_CODE_POINT, index = 0; read < text.length; index++) {
    const delta = readNumber();
    const length = codePoints.length + 1;
    bias = nextBias(delta, length, index === 0);
    codePoint += Math.floor((index + delta) / length);
    index = (index + delta) % length;
    codePoints.splice(index, 0, codePoint);
  }
  return fromCodePoints(codePoints);
}

/** Converts each label of a domain, or of the domain of an e-mail address. */
function mapLabels(name, convert) {
  const start = name.indexOf('@') + 1;
  const labels = name.slice(start).split(/[.\u3002\uff0e\uff61]/);
  return name.slice(0, start) + labels.map(convert).join('.');
}

module.exports = {
  version: '2.1.0',
  ucs2: { decode: toCodePoints, encode: fromCodePoints },
  decode,
  encode,
  toASCII: (name) => mapLabels(name, (label) => (/[^\0-\x7e]/.test(label) ? `xn--${encode(label)}` : label)),
  toUnicode: (name) => mapLabels(name, (label) => (/^xn--/.test(label) ? decode(label.slice(4).toLowerCase()) : label)),
};
