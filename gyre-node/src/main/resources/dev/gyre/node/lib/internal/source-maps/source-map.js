// `module.SourceMap`, over the library trace-mapping.
const { loadLibrary } = require('internal/libraries');
const { validateObject } = require('internal/validators');

const jridgewell = (name, overrides) => loadLibrary(`jridgewell__${name}`, `dist/${name}.umd.js`, overrides);
const { AnyMap, decodedMappings, encodedMap, traceSegment } = jridgewell('trace-mapping', {
  '@jridgewell/resolve-uri': () => jridgewell('resolve-uri'),
  '@jridgewell/sourcemap-codec': () => jridgewell('sourcemap-codec'),
});

const copyOf = (payload) => JSON.parse(JSON.stringify(payload));

class SourceMap {
  #payload;
  #lineLengths;
  #map;

  constructor(payload, { lineLengths } = {}) {
    validateObject(payload, 'payload');
    this.#payload = copyOf(payload);
    this.#lineLengths = lineLengths;
    this.#map = new AnyMap(this.#payload);
  }

  get payload() {
    return copyOf(this.#payload);
  }

  get lineLengths() {
    return this.#lineLengths?.slice();
  }

  /** Counts from 0. A range runs on, across lines, until the next one starts. */
  findEntry(lineOffset, columnOffset) {
    const lines = decodedMappings(this.#map);
    let generatedLine = Math.min(lineOffset, lines.length);
    let segment = generatedLine >= 0 ? traceSegment(this.#map, generatedLine, columnOffset) : null;
    while (!segment && generatedLine > 0) segment = lines[--generatedLine].at(-1);
    if (!segment) return {};
    const [generatedColumn, source, originalLine, originalColumn, name] = segment;
    const originalSource = this.#map.sources[source];
    return {
      generatedLine,
      generatedColumn,
      originalSource,
      originalLine,
      originalColumn,
      name: this.#map.names[name],
    };
  }

  /** Counts from 1, as a stack does. */
  findOrigin(lineNumber, columnNumber) {
    const entry = this.findEntry(lineNumber - 1, columnNumber - 1);
    if (entry.originalSource === undefined) return {};
    return {
      name: entry.name,
      fileName: entry.originalSource,
      lineNumber: entry.originalLine + lineNumber - entry.generatedLine,
      columnNumber: entry.originalColumn + columnNumber - entry.generatedColumn,
    };
  }
}

module.exports = { SourceMap, flatten: (payload) => encodedMap(new AnyMap(payload)) };
