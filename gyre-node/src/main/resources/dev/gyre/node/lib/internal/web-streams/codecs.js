// The transform streams that the web defines: text and compression.
const { invalidArgValue } = require('internal/errors');
const { TextEncoder, TextDecoder } = require('internal/text-codecs');
const { asWebInterface, inspectAs, pick } = require('internal/web-interface');
const { TransformStream } = require('internal/web-streams/classes');

const details = new WeakMap();

/** Gives a class read-only attributes, which its constructor supplies through `details`. */
function withAttributes(Class, names) {
  function detailsOf(instance) {
    if (!details.has(instance)) throw require('internal/errors').invalidThis(Class.name);
    return details.get(instance);
  }
  for (const name of names) {
    Object.defineProperty(Class.prototype, name, {
      configurable: true,
      get() {
        return detailsOf(this)[name];
      },
    });
  }
  asWebInterface(Class);
  inspectAs(Class, (instance) => pick(detailsOf(instance), names));
}

/** `convert(chunk)` and `finish()` give output, which is dropped if it is empty. */
function converting(convert, finish) {
  const emit = (controller, output) => output.length > 0 && controller.enqueue(output);
  const { readable, writable } = new TransformStream({
    transform: (chunk, controller) => emit(controller, convert(chunk)),
    flush: (controller) => emit(controller, finish()),
  });
  return { readable, writable };
}

class TextEncoderStream {
  constructor() {
    const encoder = new TextEncoder();
    let highSurrogate = '';
    const convert = (chunk) => {
      const text = `${highSurrogate}${chunk}`;
      highSurrogate = /[\ud800-\udbff]/.test(text.slice(-1)) ? text.slice(-1) : '';
      return encoder.encode(text.slice(0, text.length - highSurrogate.length));
    };
    details.set(this, { encoding: 'utf-8', ...converting(convert, () => encoder.encode(highSurrogate)) });
  }
}

class TextDecoderStream {
  constructor(label = 'utf-8', options = undefined) {
    const decoder = new TextDecoder(label, options);
    const ends = converting(
      (chunk) => decoder.decode(chunk ?? null, { stream: true }),
      () => decoder.decode(),
    );
    details.set(this, { ...pick(decoder, ['encoding', 'fatal', 'ignoreBOM']), ...ends });
  }
}

const FORMATS = {
  __proto__: null,
  deflate: { compress: 'Deflate', decompress: 'Inflate' },
  'deflate-raw': { compress: 'DeflateRaw', decompress: 'InflateRaw' },
  gzip: { compress: 'Gzip', decompress: 'Gunzip' },
  brotli: { compress: 'BrotliCompress', decompress: 'BrotliDecompress' },
};

function zlibEnds(format, direction) {
  if (FORMATS[format] === undefined) throw invalidArgValue('format', format, 'is not a valid CompressionFormat');
  const zlibStream = new (require('zlib')[FORMATS[format][direction]])();
  return require('internal/stream/web-adapters').duplexToWeb(zlibStream);
}

class CompressionStream {
  constructor(format) {
    details.set(this, zlibEnds(format, 'compress'));
  }
}

class DecompressionStream {
  constructor(format) {
    details.set(this, zlibEnds(format, 'decompress'));
  }
}

withAttributes(TextEncoderStream, ['encoding', 'readable', 'writable']);
withAttributes(TextDecoderStream, ['encoding', 'fatal', 'ignoreBOM', 'readable', 'writable']);
withAttributes(CompressionStream, ['readable', 'writable']);
withAttributes(DecompressionStream, ['readable', 'writable']);

module.exports = { TextEncoderStream, TextDecoderStream, CompressionStream, DecompressionStream };
