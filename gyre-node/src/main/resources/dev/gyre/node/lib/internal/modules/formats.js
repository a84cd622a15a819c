// What kind of module a file is, by Node's names for the kinds.
const { extname } = require('path');
const flags = require('internal/flags');
const { manifestAbove } = require('internal/modules/files');

const TYPESCRIPT_EXTENSIONS = flags.has('--no-strip-types') ? [] : ['.ts', '.mts', '.cts'];
const WITHOUT_TYPES = new Map([
  ['typescript', undefined],
  ['module-typescript', 'module'],
  ['commonjs-typescript', 'commonjs'],
]);

function packageType(filename) {
  const type = manifestAbove(filename)?.type;
  return type === 'module' || type === 'commonjs' ? type : undefined;
}

/** What the extension or package.json says. With undefined or "typescript", the syntax decides. */
function declaredFormat(filename) {
  const extension = extname(filename);
  if (extension === '.js' || extension === '') return packageType(filename);
  if (extension === '.mjs') return 'module';
  if (extension === '.cjs') return 'commonjs';
  if (!TYPESCRIPT_EXTENSIONS.includes(extension)) return undefined;
  const type = { '.mts': 'module', '.cts': 'commonjs' }[extension] ?? packageType(filename);
  return type === undefined ? 'typescript' : `${type}-typescript`;
}

/** The source and the format, once any types are gone. */
function asJavaScript(source, name, format) {
  if (!WITHOUT_TYPES.has(format)) return { source, format };
  return {
    source: require('internal/modules/typescript').toJavaScript(source, name),
    format: WITHOUT_TYPES.get(format),
  };
}

module.exports = { TYPESCRIPT_EXTENSIONS, asJavaScript, declaredFormat };
