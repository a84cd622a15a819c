// A stream's `_handle`: its open codec. pngjs calls writeSync() and minizlib replaces close(), so those are Node's.
const { captureContext, runInContext } = require('internal/async-context');
const constants = require('internal/zlib/constants');

const codecs = binding('zlib.Codec');

function named(error) {
  if (error.code === 'ZSTD_error') {
    error.code = Object.keys(constants).find((key) => key.startsWith('ZSTD_error') && constants[key] === error.errno);
  }
  return error;
}

class Handle {
  #context = captureContext();
  #open;
  #flushes;
  #left;
  #session;
  #busy = false;
  #closeWhenIdle = false;

  /** After each step, `left` holds the room left in the output and the bytes left in the input. */
  constructor(open, flushes, left) {
    this.#open = open;
    this.#flushes = flushes;
    this.#left = left;
    this.#session = open();
  }

  writeSync(flush, input, inputStart, inputLength, output, outputStart, outputLength) {
    const from = input.subarray(inputStart, inputStart + inputLength);
    const to = output.subarray(outputStart, outputStart + outputLength);
    try {
      this.#left.set(codecs.process(this.#session, this.#flushes[flush], from, to));
    } catch (error) {
      throw named(error);
    }
  }

  /** One step on the pool. */
  write(flush, input, output, done) {
    this.#busy = true;
    runInContext(
      this.#context,
      codecs.processLater,
      this.#session,
      this.#flushes[flush],
      input,
      output,
      (error, left) => {
        this.#busy = false;
        if (this.#closeWhenIdle) this.close();
        if (error) return done(named(error));
        this.#left.set(left);
        done();
      },
    );
  }

  params(level, strategy) {
    codecs.tune(this.#session, level, strategy);
  }

  reset() {
    if (this.#busy) throw new Error('Cannot reset zlib stream while a write is in progress');
    codecs.close(this.#session);
    this.#session = this.#open();
  }

  close() {
    if (this.#busy) this.#closeWhenIdle = true;
    else codecs.close(this.#session);
  }
}

module.exports = { Handle };
