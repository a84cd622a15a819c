// WebSocket frames (RFC 6455, section 5), as a client writes and reads them.
const { Buffer } = require('buffer');
const { randomBytes } = require('crypto');

const opcodes = { CONTINUATION: 0, TEXT: 1, BINARY: 2, CLOSE: 8, PING: 9, PONG: 10 };

const FINAL = 0x80;
const MASKED = 0x80;
const RESERVED_BITS = 0x70;
const LARGEST_SHORT_LENGTH = 125;
const LARGEST_MESSAGE_BYTES = 128 * 1024 * 1024;

/** A server's mistake, and the close code that tells it so. */
class Violation extends Error {
  constructor(message, closeCode = 1002) {
    super(message);
    this.closeCode = closeCode;
  }
}

function encodeFrame(opcode, payload) {
  const { length } = payload;
  const lengthBytes = length <= LARGEST_SHORT_LENGTH ? 0 : length <= 0xffff ? 2 : 8;
  const start = 2 + lengthBytes + 4;
  const frame = Buffer.alloc(start + length);
  frame[0] = FINAL | opcode;
  frame[1] = MASKED | (lengthBytes === 0 ? length : lengthBytes === 2 ? 126 : 127);
  if (lengthBytes === 2) frame.writeUInt16BE(length, 2);
  if (lengthBytes === 8) frame.writeUIntBE(length, 4, 6);
  const mask = randomBytes(4);
  frame.set(mask, start - 4);
  for (let i = 0; i < length; i++) frame[start + i] = payload[i] ^ mask[i & 3];
  return frame;
}

/** Puts frames together into messages. */
class FrameReader {
  #chunks = [];
  #buffered = 0;
  /** Nothing more can be done until this many bytes are there. */
  #needed = 2;
  #fragments = [];
  #messageBytes = 0;
  #messageOpcode = null;

  /** Yields `[opcode, payload]` for each message and control frame that `chunk` completes. */
  *read(chunk) {
    this.#chunks.push(chunk);
    this.#buffered += chunk.length;
    while (this.#buffered >= this.#needed) {
      if (this.#chunks.length > 1) this.#chunks = [Buffer.concat(this.#chunks)];
      const [bytes] = this.#chunks;
      const short = bytes[1] & ~MASKED;
      const start = short <= LARGEST_SHORT_LENGTH ? 2 : short === 126 ? 4 : 10;
      this.#needed = start;
      if (bytes.length < start) return;
      const length = start === 2 ? short : start === 4 ? bytes.readUInt16BE(2) : Number(bytes.readBigUInt64BE(2));
      this.#check(bytes, length);
      this.#needed = start + length;
      if (bytes.length < this.#needed) return;
      this.#chunks = [bytes.subarray(this.#needed)];
      this.#buffered -= this.#needed;
      this.#needed = 2;
      const whole = this.#assemble(bytes[0], bytes.subarray(start, start + length));
      if (whole) yield whole;
    }
  }

  #check([first, second], length) {
    const opcode = first & 0x0f;
    if (second & MASKED) throw new Violation('Frame cannot be masked');
    if (first & RESERVED_BITS) throw new Violation('RSV1, RSV2, RSV3 must be clear');
    if (!Object.values(opcodes).includes(opcode)) throw new Violation('Invalid opcode received');
    if (opcode >= opcodes.CLOSE) {
      if (length > LARGEST_SHORT_LENGTH || !(first & FINAL))
        throw new Violation('Control frame either too large or fragmented');
    } else if ((opcode === opcodes.CONTINUATION) !== (this.#messageOpcode !== null)) {
      throw new Violation(
        opcode === opcodes.CONTINUATION ? 'Unexpected continuation frame' : 'Expected continuation frame',
      );
    } else if (this.#messageBytes + length > LARGEST_MESSAGE_BYTES) {
      throw new Violation('Payload size exceeds maximum allowed size', 1009);
    }
  }

  #assemble(first, payload) {
    const opcode = first & 0x0f;
    if (opcode >= opcodes.CLOSE) return [opcode, payload];
    this.#messageOpcode ??= opcode;
    if (payload.length > 0) this.#fragments.push(payload);
    this.#messageBytes += payload.length;
    if (!(first & FINAL)) return null;
    const message = [this.#messageOpcode, Buffer.concat(this.#fragments.splice(0))];
    this.#messageOpcode = null;
    this.#messageBytes = 0;
    return message;
  }
}

module.exports = { FrameReader, Violation, encodeFrame, opcodes };
