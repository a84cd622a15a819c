// Finds the file that require() means.
const path = require('path');
const { ancestors, kindOf, manifestAbove, manifestIn } = require('internal/modules/files');

const packageMaps = () => require('internal/modules/package-maps');

const isRelative = (request) =>
  request === '.' || request === '..' || request.startsWith('./') || request.startsWith('../');

/** Splits "@scope/name/sub" into "@scope/name" and "./sub". */
function splitPackageName(request) {
  const end = request.indexOf('/', request.startsWith('@') ? request.indexOf('/') + 1 : 0);
  return end < 0 ? [request, '.'] : [request.slice(0, end), `.${request.slice(end)}`];
}

function nodeModulesAbove(directory) {
  return ancestors(path.resolve(directory))
    .filter((folder) => path.basename(folder) !== 'node_modules')
    .map((folder) => path.join(folder, 'node_modules'));
}

const notFound = (message, properties) => Object.assign(new Error(message), { code: 'MODULE_NOT_FOUND' }, properties);

const isFile = (file) => kindOf(file) === 'file';

const withExtension = (base, extensions) => extensions.map((extension) => base + extension).find(isFile);

/** A directory's "main", or else its index. */
function findInDirectory(directory, extensions, request) {
  const index = (folder) => withExtension(path.join(folder, 'index'), extensions);
  const manifest = manifestIn(directory);
  if (!manifest?.main) return index(directory);
  const main = path.resolve(directory, manifest.main);
  const found = withExtension(main, [''].concat(extensions)) ?? index(main);
  if (found !== undefined) return found;
  const fallback = index(directory);
  if (fallback === undefined) {
    const message = `Cannot find module '${main}'. Please verify that the package.json has a valid "main" entry`;
    throw notFound(message, { path: manifest.path, requestPath: request });
  }
  const warning = `Invalid 'main' field in '${manifest.path}' of '${manifest.main}'. Please either fix that or report it to the module author`;
  process.emitWarning(warning, 'DeprecationWarning', 'DEP0128');
  return fallback;
}

function existing(file, manifest) {
  if (isFile(file)) return file;
  throw notFound(`Cannot find module '${file}'`, { path: manifest.path });
}

function findFrom(directory, request, extensions) {
  if (!isRelative(request) && !path.isAbsolute(request)) {
    if (kindOf(path.resolve(directory)) !== 'directory') return undefined;
    const [name, subpath] = splitPackageName(request);
    const manifest = manifestIn(path.resolve(directory, name));
    if (manifest?.exports != null) return existing(packageMaps().resolveExport(manifest, subpath, 'require'), manifest);
  }
  const base = path.resolve(directory, request);
  const namesDirectory = ['', '.', '..'].includes(request.slice(request.lastIndexOf('/') + 1));
  const file = namesDirectory ? undefined : withExtension(base, [''].concat(extensions));
  return file ?? (kindOf(base) === 'directory' ? findInDirectory(base, extensions, request) : undefined);
}

/** What the requiring file's own package makes of "#name" or of its own name: `{ path }` or `{ specifier }`. */
function findInOwnPackage(request, parentFile) {
  const manifest = manifestAbove(parentFile);
  if (request.startsWith('#') && manifest?.imports != null) {
    const found = packageMaps().resolveImport(manifest, request, 'require', parentFile);
    return found.path ? { path: existing(found.path, manifest) } : found;
  }
  const [name, subpath] = splitPackageName(request);
  if (manifest?.exports == null || manifest.name !== name) return undefined;
  return { path: existing(packageMaps().resolveExport(manifest, subpath, 'require'), manifest) };
}

module.exports = {
  findFrom,
  findInDirectory,
  findInOwnPackage,
  isRelative,
  nodeModulesAbove,
  notFound,
  splitPackageName,
};
