// A worker's places are those of the compiled code: it is vitest's main process that maps them.
const { toFileUrl } = require('internal/modules/file-urls');

const LINK = /sourceMappingURL=(data:\S+)\s*$/;
const PLACE = /(?<=^\s+at (?:.*\(|async )?)(\/.*):(\d+):(\d+)(?=\)?$)/gm;

class SourceMaps {
  #modules = new Map();

  /** Takes what Vite gave for a module. */
  note({ file, code, sourceMap }) {
    if (code) this.#modules.set(file, { code, sourceMap });
  }

  #originOf(file, line, column) {
    const module = this.#modules.get(file);
    if (module === undefined) return undefined;
    const link = module.sourceMap
      ? `data:application/json,${encodeURIComponent(module.sourceMap)}`
      : LINK.exec(module.code)?.[1];
    module.map ??= link && require('internal/source-maps/read').readSourceMap(link, toFileUrl(file), module.code);
    return module.map?.findOrigin(line, column);
  }

  lineOf(file, { line, column }) {
    return this.#originOf(file, line, column)?.lineNumber ?? line;
  }

  /** Gives a copy of one of vitest's serialized errors. */
  applyTo(error) {
    if (typeof error?.stack !== 'string') return error;
    const stack = error.stack.replace(PLACE, (place, file, line, column) => {
      const { lineNumber, columnNumber } = this.#originOf(file, Number(line), Number(column)) ?? {};
      return lineNumber === undefined ? place : `${file}:${lineNumber}:${columnNumber}`;
    });
    return { ...error, name: error.name, message: error.message, stack };
  }
}

module.exports = { SourceMaps };
