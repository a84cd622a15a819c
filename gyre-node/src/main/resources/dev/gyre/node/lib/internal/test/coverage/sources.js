// Finds the source files that V8's counts belong to.
const { readFileSync } = require('fs');
const { fileURLToPath } = require('url');
const { SourceFile } = require('internal/test/coverage/source-file');

/** Undefined for a file that a test made and removed, or that only a loader knew. */
function readText(path) {
  try {
    return readFileSync(path, 'utf8').replace(/^\uFEFF/, '');
  } catch (error) {
    if (error.code === 'ENOENT') return undefined;
    throw error;
  }
}

function rangesOf(functions) {
  return functions.flatMap(({ functionName, ranges, isBlockCoverage }, index) => {
    const isWholeScript = index === 0 && functionName === '' && ranges[0].startOffset === 0;
    return ranges.map(({ startOffset: start, endOffset: end, count }, place) => ({
      start,
      end,
      count,
      isBranch: isBlockCoverage,
      isWholeScript: isWholeScript && place === 0,
      name: place === 0 && !isWholeScript ? functionName : undefined,
    }));
  });
}

/** Gives a function from an offset in the text that ran to a place in a source. */
function locatorOf({ data, lineLengths }) {
  const map = new (require('internal/source-maps/source-map').SourceMap)(data);
  let next = 0;
  const starts = lineLengths.map((length) => (next += length + 1) - length - 1);
  return (offset) => {
    const line = starts.findLastIndex((start) => start <= offset);
    const column = offset - starts[line];
    const entry = map.findEntry(line, column);
    const further = entry.generatedLine === line ? column - entry.generatedColumn : Infinity;
    return { url: entry.originalSource, line: entry.originalLine, column: entry.originalColumn + further };
  };
}

class Sources {
  #files = new Map();
  #isWanted;
  #appliesMaps;

  constructor(isWanted, appliesMaps) {
    this.#isWanted = isWanted;
    this.#appliesMaps = appliesMaps;
  }

  get files() {
    return [...this.#files.values()].filter(Boolean).sort((a, b) => (a.path < b.path ? -1 : 1));
  }

  #fileAt(url, givenText) {
    const path = url.startsWith('file:') ? fileURLToPath(url) : undefined;
    if (path !== undefined && !this.#files.has(path)) {
      const text = this.#isWanted(path) ? (givenText ?? readText(path)) : undefined;
      this.#files.set(path, text === undefined ? undefined : new SourceFile(path, text));
    }
    return this.#files.get(path);
  }

  /** Takes what one file under NODE_V8_COVERAGE holds. */
  add({ result, 'source-map-cache': cache = {} }) {
    const maps = new Map(Object.entries(cache).map(([url, map]) => [decodeURI(url), map]));
    for (const { url, functions } of result.filter(({ url }) => url.startsWith('file:'))) {
      const map = maps.get(decodeURI(url));
      if (map && (this.#appliesMaps || wasRewritten(url, map))) this.#addMapped(rangesOf(functions), map);
      else this.#fileAt(url)?.add(rangesOf(functions));
    }
  }

  #addMapped(ranges, map) {
    const locate = locatorOf(map);
    const placed = ranges.map((range) => ({ range, from: locate(range.start), to: locate(range.end) }));
    map.data.sources.forEach((url, index) => {
      const file = this.#fileAt(url, map.data.sourcesContent?.[index]);
      file?.add(
        placed.flatMap(({ range, from, to }) => {
          if (range.isWholeScript) return { ...range, end: Infinity };
          if (from.url !== url || to.url !== url) return [];
          const [start, end] = [from, to].map(({ line, column }) => file.offsetOf(line, column));
          return start < end ? { ...range, start, end } : [];
        }),
      );
    });
  }
}

/** A loader's offsets mean nothing in the file that it read. */
function wasRewritten(url, { lineLengths }) {
  return readText(fileURLToPath(url))?.length !== lineLengths.reduce((total, length) => total + length + 1, -1);
}

module.exports = { Sources };
