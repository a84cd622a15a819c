const { errors } = require('internal/buffer/checks');

const shortCuts = binding('engine.Text');
const java = () => binding('buffer.Codec');

const MAX_STRING_LENGTH = 536870888;

/** One of Buffer's encodings. Offsets are trusted: the caller has checked them. */
class Encoding {
  constructor(id, name, byteLength, charactersPerByte) {
    this.id = id;
    this.name = name;
    this.byteLength = byteLength;
    this.charactersPerByte = charactersPerByte;
  }

  /** The text's bytes, in an ArrayBuffer of their own. */
  encode(text) {
    return java().encode(this.id, this === UTF8 ? text.toWellFormed() : text);
  }

  /** Writes as much as fits in `room` bytes, and gives their number. */
  write(text, target, offset, room) {
    // Spares converting the whole of a long text for the sake of its start.
    const start = this.charactersPerByte <= 1 && text.length > room ? text.slice(0, room + 1) : text;
    return java().write(this.id, this === UTF8 ? start.toWellFormed() : start, target, offset, room);
  }

  decode(source, start, end) {
    if ((end - start) * this.charactersPerByte > MAX_STRING_LENGTH) {
      const message = `Cannot create a string longer than 0x${MAX_STRING_LENGTH.toString(16)} characters`;
      throw errors().codedError(Error, 'ERR_STRING_TOO_LONG', message);
    }
    return this.read(source, start, end);
  }

  read(source, start, end) {
    return java().decode(this.id, source, start, end);
  }
}

class EnginesUtf8 extends Encoding {
  constructor() {
    super(0, 'utf8', shortCuts.utf8Length, 1);
  }

  encode(text) {
    const memory = new ArrayBuffer(shortCuts.utf8Length(text));
    shortCuts.writeUtf8(text, memory, 0, memory.byteLength);
    return memory;
  }

  write(text, target, offset, room) {
    return shortCuts.writeUtf8(text, target, offset, room);
  }

  read(source, start, end) {
    return shortCuts.readUtf8(source, start, end - start);
  }
}

class EnginesLatin1 extends Encoding {
  read(source, start, end) {
    return shortCuts.readLatin1(source, start, end - start);
  }
}

function base64Length(text) {
  const padding = text.endsWith('==') ? 2 : Number(text.endsWith('='));
  return ((text.length - padding) * 3) >>> 2;
}

const UTF8 = shortCuts
  ? new EnginesUtf8()
  : new Encoding(0, 'utf8', (text) => java().utf8Length(text.toWellFormed()), 1);
const UTF16LE = new Encoding(1, 'utf16le', (text) => text.length * 2, 1 / 2);
const LATIN1 = new (shortCuts ? EnginesLatin1 : Encoding)(2, 'latin1', (text) => text.length, 1);

const BY_NAME = new Map([
  ['utf8', UTF8],
  ['utf-8', UTF8],
  ['utf16le', UTF16LE],
  ['utf-16le', UTF16LE],
  ['ucs2', UTF16LE],
  ['ucs-2', UTF16LE],
  ['latin1', LATIN1],
  ['binary', LATIN1],
  ['ascii', new Encoding(3, 'ascii', (text) => text.length, 1)],
  ['base64', new Encoding(4, 'base64', base64Length, 4 / 3)],
  ['base64url', new Encoding(5, 'base64url', base64Length, 4 / 3)],
  ['hex', new Encoding(6, 'hex', (text) => text.length >>> 1, 2)],
]);

function findEncoding(name) {
  return BY_NAME.get(name) ?? BY_NAME.get(`${name}`.toLowerCase());
}

/** As `findEncoding`, but an absent name is UTF-8 and an unknown one an error. */
function encodingNamed(name) {
  const encoding = name === undefined || name === 'utf8' ? UTF8 : findEncoding(name);
  if (encoding === undefined) throw errors().codedError(TypeError, 'ERR_UNKNOWN_ENCODING', `Unknown encoding: ${name}`);
  return encoding;
}

module.exports = { MAX_STRING_LENGTH, UTF8, UTF16LE, LATIN1, findEncoding, encodingNamed };
