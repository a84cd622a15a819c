// What both module loaders ask of the file system.
const { dirname, basename, join } = require('path');
const { kindOf, readText, realPath } = binding('Modules');

const manifests = new Map();

/** Under --watch, `report` hears of each file that is loaded. Under --inspect-brk, `pause` precedes the first to run. */
const loads = { report: undefined, pause: undefined };

function readSource(path) {
  loads.report?.(path);
  const text = readText(path);
  return text.charCodeAt(0) === 0xfeff ? text.slice(1) : text;
}

function parseManifest(path, directory) {
  let fields;
  try {
    fields = JSON.parse(readSource(path));
  } catch (cause) {
    if (!(cause instanceof SyntaxError)) throw cause;
    const message = `Invalid package config ${path}. ${cause.message}`;
    throw require('internal/errors').codedError(Error, 'ERR_INVALID_PACKAGE_CONFIG', message);
  }
  const { name, main, type, exports, imports } = { __proto__: null, ...fields };
  const isMap = (value) => typeof value === 'string' || typeof value === 'object';
  return {
    path,
    directory,
    name,
    main: typeof main === 'string' ? main : undefined,
    type,
    exports: isMap(exports) ? exports : undefined,
    imports: isMap(imports) ? imports : undefined,
  };
}

/** The package.json in a directory, or undefined. */
function manifestIn(directory) {
  let manifest = manifests.get(directory);
  if (manifest === undefined) {
    const path = join(directory, 'package.json');
    if (kindOf(path) === 'file') manifests.set(directory, (manifest = parseManifest(path, directory)));
  }
  return manifest;
}

/** The directory itself, then each one above it. */
function ancestors(directory) {
  const found = [directory];
  while (directory !== dirname(directory)) found.push((directory = dirname(directory)));
  return found;
}

/** The package.json that governs a file, or undefined. */
function manifestAbove(file) {
  for (let directory = dirname(file); basename(directory) !== 'node_modules'; directory = dirname(directory)) {
    const manifest = manifestIn(directory);
    if (manifest !== undefined || directory === dirname(directory)) return manifest;
  }
  return undefined;
}

module.exports = { ancestors, kindOf, loads, manifestAbove, manifestIn, readSource, realPath };
