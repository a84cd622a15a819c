// Turns TypeScript into JavaScript, with the library amaro.
const flags = require('internal/flags');
const { codedError, invalidArgValue } = require('internal/errors');
const { validateBoolean, validateObject, validateOneOf, validateString } = require('internal/validators');

const CODES = {
  InvalidSyntax: 'ERR_INVALID_TYPESCRIPT_SYNTAX',
  UnsupportedSyntax: 'ERR_UNSUPPORTED_TYPESCRIPT_SYNTAX',
};
const engineCanStrip = binding('Modules').engineHasPackages();
const modeOfFiles = flags.has('--experimental-transform-types') ? 'transform' : 'strip';

function amaro(filename) {
  if (!engineCanStrip) {
    const what = filename ? `TypeScript (${filename})` : 'TypeScript';
    throw codedError(Error, 'ERR_NOT_SUPPORTED', `${what} is not supported on this engine. Use --engine v8.`);
  }
  return require('internal/libraries').loadLibrary('amaro', 'dist/index.js', {
    'node:buffer': () => require('buffer'),
  });
}

function toSyntaxError({ code, message, filename, startLine, snippet }) {
  const error = codedError(SyntaxError, CODES[code], message);
  error.stack = `${filename}:${startLine}\n${snippet}\n${error.stack}`;
  return error;
}

function convert(source, filename, mode, sourceMap) {
  const { transformSync } = amaro(filename);
  try {
    const options = { mode: mode === 'strip' ? 'strip-only' : mode, filename, sourceMap };
    const { code, map } = require.untimed(transformSync, source, options);
    if (!map) return code;
    const encoded = require('buffer').Buffer.from(map).toString('base64');
    return `${code}\n\n//# sourceMappingURL=data:application/json;base64,${encoded}`;
  } catch (problem) {
    throw problem?.code in CODES ? toSyntaxError(problem) : problem;
  }
}

/** For the loaders. `name` is a path or a URL. */
function toJavaScript(source, name) {
  if (/^(\/|file:).*(?<=\/)node_modules\//s.test(name)) {
    const message = `Stripping types is currently unsupported for files under node_modules, for "${name}"`;
    throw codedError(Error, 'ERR_UNSUPPORTED_NODE_MODULES_TYPE_STRIPPING', message);
  }
  // Stripping leaves every token in its place, and so needs no map.
  return convert(source, name, modeOfFiles, modeOfFiles === 'transform');
}

function stripTypeScriptTypes(code, options = {}) {
  validateString(code, 'code');
  validateObject(options, 'options');
  const { mode = 'strip', sourceMap = false, sourceUrl = '' } = options;
  validateOneOf(mode, 'options.mode', ['strip', 'transform']);
  validateBoolean(sourceMap, 'options.sourceMap');
  validateString(sourceUrl, 'options.sourceUrl');
  if (mode === 'strip' && sourceMap)
    throw invalidArgValue('options.sourceMap', sourceMap, 'must be one of: false, undefined');
  const converted = convert(code, sourceUrl, mode, sourceMap);
  return sourceUrl && !sourceMap ? `${converted}\n\n//# sourceURL=${sourceUrl}` : converted;
}

module.exports = {
  /** As `process.features.typescript`. */
  support: engineCanStrip && !flags.has('--no-strip-types') && modeOfFiles,
  stripTypeScriptTypes,
  toJavaScript,
};
