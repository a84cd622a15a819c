// The bytes of a request or a response. Web streams are slow to load, so one is made only if a program asks for it.
const { Buffer } = require('buffer');
const { hasTag, isBlob, isObject } = require('internal/fetch/conversions');

const sizeOf = (part) => (isBlob(part) ? part.size : part.byteLength);

async function* chunksOfParts(parts) {
  for (const part of parts) {
    if (isBlob(part)) yield* part.stream();
    else yield part;
  }
}

async function* chunksOfIterable(iterable) {
  for await (const chunk of iterable) yield ArrayBuffer.isView(chunk) ? chunk : Buffer.from(chunk);
}

function readerAsIterator(stream) {
  const reader = stream.getReader();
  return { next: () => reader.read(), return: (reason) => reader.cancel(reason) };
}

function iteratorAsStream(iterator) {
  const { ReadableStream } = require('stream/web');
  return new ReadableStream({
    type: 'bytes',
    async pull(controller) {
      let step;
      do step = await iterator.next();
      while (!step.done && step.value.byteLength === 0);
      if (step.done) {
        controller.close();
        controller.byobRequest?.respond(0);
      } else {
        // A byte stream takes the memory that it is given, and that may be shared.
        const { buffer, byteOffset, byteLength } = step.value;
        controller.enqueue(new Uint8Array(buffer, byteOffset, byteLength).slice());
      }
    },
    cancel: (reason) => iterator.return(reason),
  });
}

class Body {
  /** Buffers and Blobs, if the content is all there and can be sent again. */
  parts;
  #iterator;
  #stream;
  #taken = false;

  constructor({ parts = null, iterator = chunksOfParts(parts), stream = null }) {
    this.parts = parts;
    this.#iterator = iterator;
    this.#stream = stream;
  }

  get size() {
    return this.parts?.reduce((sum, part) => sum + sizeOf(part), 0) ?? null;
  }

  get stream() {
    if (this.#stream === null) {
      this.#stream = iteratorAsStream(this.#taken ? chunksOfParts([]) : this.#iterator);
      if (this.#taken) this.#stream.getReader();
    }
    return this.#stream;
  }

  get isUsed() {
    return this.#taken || (this.#stream !== null && require('stream').isDisturbed(this.#stream));
  }

  get isUnusable() {
    return this.isUsed || Boolean(this.#stream?.locked);
  }

  /** Uses the body up. Gives an iterator whose return() takes a reason. */
  take() {
    this.#taken = true;
    return this.#stream === null ? this.#iterator : readerAsIterator(this.#stream);
  }

  /** Uses the body up, for a new one with the same content. */
  move() {
    return new Body({ parts: this.parts, iterator: this.take() });
  }

  clone() {
    if (this.parts !== null) return new Body({ parts: this.parts });
    const [kept, given] = this.stream.tee();
    this.#stream = kept;
    return new Body({ iterator: null, stream: given });
  }

  /** All of it, in memory of its own. */
  async read() {
    const iterator = this.take();
    const chunks = [];
    for (let step = await iterator.next(); !step.done; step = await iterator.next()) chunks.push(checked(step.value));
    const bytes = Buffer.allocUnsafeSlow(chunks.reduce((sum, chunk) => sum + chunk.length, 0));
    let offset = 0;
    for (const chunk of chunks) {
      bytes.set(chunk, offset);
      offset += chunk.length;
    }
    return bytes;
  }
}

function checked(chunk) {
  if (hasTag(chunk, 'Uint8Array')) return chunk;
  throw new TypeError('Received non-Uint8Array chunk');
}

const complete = (part, type) => ({ body: new Body({ parts: [part] }), type });

/** Makes a body of what a program gave, and says which content type that implies. */
function extractBody(value) {
  if (hasTag(value, 'ReadableStream')) {
    const body = new Body({ iterator: null, stream: value });
    if (body.isUnusable) throw new TypeError('Response body object should not be disturbed or locked');
    return { body };
  }
  if (isBlob(value)) return complete(value, value.type);
  if (hasTag(value, 'ArrayBuffer')) return complete(Buffer.from(value.slice(0)));
  if (ArrayBuffer.isView(value)) {
    return complete(Buffer.from(value.buffer.slice(value.byteOffset, value.byteOffset + value.byteLength)));
  }
  if (hasTag(value, 'URLSearchParams')) {
    return complete(Buffer.from(`${value}`), 'application/x-www-form-urlencoded;charset=UTF-8');
  }
  if (hasTag(value, 'FormData')) {
    const { parts, type } = require('internal/fetch/multipart').encodeForm(value);
    return { body: new Body({ parts }), type };
  }
  if (isObject(value) && typeof value[Symbol.asyncIterator] === 'function') {
    return { body: new Body({ iterator: chunksOfIterable(value) }) };
  }
  return complete(Buffer.from(`${value}`), 'text/plain;charset=UTF-8');
}

module.exports = { Body, checked, extractBody };
