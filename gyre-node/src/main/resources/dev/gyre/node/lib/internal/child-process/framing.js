// How messages are laid out on an IPC channel, as in Node. `feed(chunk)` gives those that a chunk completes.
const { Buffer } = require('buffer');

const LENGTH_BYTES = 4;
const NEWLINE = 10;

/** One line of JSON for each message. */
class JsonFraming {
  #unfinished = [];

  encode(message) {
    return Buffer.from(`${JSON.stringify(message)}\n`);
  }

  *feed(chunk) {
    let start = 0;
    for (let end; (end = chunk.indexOf(NEWLINE, start)) >= 0; start = end + 1) {
      yield JSON.parse(Buffer.concat([...this.#unfinished.splice(0), chunk.subarray(start, end)]).toString());
    }
    if (start < chunk.length) this.#unfinished.push(chunk.subarray(start));
  }
}

/** A length, and then that many bytes in V8's format. */
class AdvancedFraming {
  #chunks = [];
  #size = 0;
  #needed = LENGTH_BYTES;

  encode(message) {
    const payload = require('internal/child-process/advanced').write(message);
    const frame = Buffer.allocUnsafe(LENGTH_BYTES + payload.length);
    frame.writeUInt32BE(payload.length);
    frame.set(payload, LENGTH_BYTES);
    return frame;
  }

  *feed(chunk) {
    this.#chunks.push(chunk);
    this.#size += chunk.length;
    if (this.#size < this.#needed) return;
    let bytes = Buffer.concat(this.#chunks);
    const frameLength = () => LENGTH_BYTES + (bytes.length < LENGTH_BYTES ? 0 : bytes.readUInt32BE(0));
    while (bytes.length >= frameLength()) {
      yield require('internal/child-process/advanced').read(bytes.subarray(LENGTH_BYTES, frameLength()));
      bytes = bytes.subarray(frameLength());
    }
    [this.#chunks, this.#size, this.#needed] = [[bytes], bytes.length, frameLength()];
  }
}

exports.framingFor = (serialization) => (serialization === 'advanced' ? new AdvancedFraming() : new JsonFraming());
