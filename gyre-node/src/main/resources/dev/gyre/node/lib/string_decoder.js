const { Buffer } = require('buffer');
const { errors, checkView } = require('internal/buffer/checks');
const { encodingNamed } = require('internal/buffer/encodings');

const kState = Symbol('kNativeDecoder');
const NOTHING = new Uint8Array(0);

/** How long the UTF-8 sequence is that this byte starts; 0 if it continues one, and 1 if it is invalid. */
function sequenceLength(byte) {
  if (byte < 0xc0) return byte < 0x80 ? 1 : 0;
  if (byte < 0xf0) return byte < 0xe0 ? 2 : 3;
  return byte < 0xf8 ? 4 : 1;
}

const base64Rule = { unfinished: (bytes) => bytes.length % 3, total: () => 3 };

/** For each encoding of several bytes a character: how many at the end must wait, and for what total. */
const RULES = {
  utf8: {
    unfinished(bytes) {
      for (let count = 1; count <= 3 && count <= bytes.length; count++) {
        const length = sequenceLength(bytes[bytes.length - count]);
        if (length > 0) return length > count ? count : 0;
      }
      return 0;
    },
    total: (held) => sequenceLength(held[0]),
  },
  utf16le: {
    unfinished(bytes, resumed) {
      const odd = bytes.length % 2;
      const endsInHighSurrogate = (bytes[bytes.length - odd - 1] & 0xfc) === 0xd8;
      // Node lets a high surrogate go if half a unit follows it in the same chunk.
      return endsInHighSurrogate && (odd === 0 || (resumed && bytes.length === 3)) ? odd + 2 : odd;
    },
    total: (held) => (held.length === 1 ? 2 : 4),
  },
  base64: base64Rule,
  base64url: base64Rule,
};

function StringDecoder(encodingName) {
  const encoding = encodingNamed(encodingName == null || encodingName === '' ? undefined : encodingName);
  this.encoding = encoding.name;
  this[kState] = { encoding, rule: RULES[encoding.name], held: NOTHING };
}

function stateOf(decoder) {
  if (decoder[kState] === undefined) throw errors().invalidThis('StringDecoder');
  return decoder[kState];
}

Object.assign(StringDecoder.prototype, {
  write(chunk) {
    if (typeof chunk === 'string') return chunk;
    checkView(chunk, 'buf');
    const state = stateOf(this);
    const resumed = state.held.length > 0;
    let bytes = chunk instanceof Uint8Array ? chunk : new Uint8Array(chunk.buffer, chunk.byteOffset, chunk.byteLength);
    if (resumed) bytes = Buffer.concat([state.held, bytes]);
    const end = bytes.length - (state.rule?.unfinished(bytes, resumed) ?? 0);
    state.held = end === bytes.length ? NOTHING : new Uint8Array(bytes.subarray(end));
    return state.encoding.decode(bytes, 0, end);
  },

  end(chunk) {
    const text = chunk === undefined ? '' : this.write(chunk);
    const state = stateOf(this);
    const { held } = state;
    state.held = NOTHING;
    return held.length === 0 ? text : text + state.encoding.decode(held, 0, held.length);
  },

  text(chunk, offset) {
    stateOf(this).held = NOTHING;
    return this.write(chunk.slice(offset));
  },
});

const getter = (read) => ({
  configurable: true,
  enumerable: true,
  get() {
    return read(stateOf(this));
  },
});
const totalOf = ({ held, rule }) => (held.length === 0 ? 0 : rule.total(held));

Object.defineProperties(StringDecoder.prototype, {
  lastChar: getter(({ held }) => Buffer.concat([held], 4)),
  lastNeed: getter((state) => totalOf(state) - state.held.length),
  lastTotal: getter(totalOf),
});

module.exports = { StringDecoder };
