// Finds the URL that an import means.
const path = require('path');
const flags = require('internal/flags');
const { codedError } = require('internal/errors');
const { isBuiltin, withoutScheme } = require('internal/builtin-names');
const { kindOf, manifestAbove, manifestIn, realPath } = require('internal/modules/files');
const { findInDirectory, isRelative, nodeModulesAbove, splitPackageName } = require('internal/modules/cjs-resolve');
const { decodePath, splitSuffix, toFileUrl, toPath } = require('internal/modules/file-urls');

const packageMaps = () => require('internal/modules/package-maps');

const notFound = (what, name, importer, url) =>
  codedError(Error, 'ERR_MODULE_NOT_FOUND', `Cannot find ${what} '${name}' imported from ${importer}`, url && { url });

function urlOfFile(file, suffix, importer) {
  const kind = file.endsWith('/') ? 'directory' : kindOf(file);
  const url = toFileUrl(file) + suffix;
  if (kind === undefined) {
    binding('Modules').checkReadable(file);
    throw notFound('module', file, importer, url);
  }
  if (kind === 'directory') {
    const message = `Directory import '${file}' is not supported resolving ES modules imported from ${importer}`;
    throw codedError(Error, 'ERR_UNSUPPORTED_DIR_IMPORT', message, { url });
  }
  return flags.has('--preserve-symlinks') ? url : toFileUrl(realPath(file)) + suffix;
}

/** A hook may give a folder as the importer. */
const asFile = (importer) => (importer.endsWith('/') ? `${importer}index.js` : importer);

function findPackageFile(specifier, importer) {
  const [name, subpath] = splitPackageName(specifier);
  if (/^\.|[%\\]|^@[^/]*$/.test(name)) {
    const message = `Invalid module "${specifier}" is not a valid package name imported from ${importer}`;
    throw codedError(TypeError, 'ERR_INVALID_MODULE_SPECIFIER', message);
  }
  const own = manifestAbove(asFile(importer));
  if (own?.exports != null && own.name === name) return packageMaps().resolveExport(own, subpath, 'import', importer);

  const directory = nodeModulesAbove(path.dirname(asFile(importer)))
    .map((folder) => path.join(folder, name))
    .find((folder) => kindOf(folder) === 'directory');
  if (directory === undefined) throw notFound('package', name, importer);
  const manifest = manifestIn(directory);
  if (manifest?.exports != null) return packageMaps().resolveExport(manifest, subpath, 'import', importer);
  if (subpath !== '.') return path.join(directory, decodePath(subpath, importer));
  const main = findInDirectory(directory, ['.js', '.json', '.node'], specifier);
  if (main === undefined) throw notFound('package', path.join(directory, 'index.js'), importer);
  return main;
}

function resolve(specifier, parentUrl) {
  if (isBuiltin(specifier)) return `node:${withoutScheme(specifier)}`;
  const importer = parentUrl.startsWith('file:') ? toPath(parentUrl) : undefined;
  if (specifier.startsWith('file:')) {
    const [location, suffix] = splitSuffix(specifier);
    return urlOfFile(path.normalize(toPath(location, importer)), suffix, importer ?? parentUrl);
  }
  if (/^[a-z][a-z\d+.-]*:/i.test(specifier)) return specifier;
  if (importer === undefined) {
    const message = `Failed to resolve module specifier "${specifier}" from "${parentUrl}": Invalid relative URL or base scheme is not hierarchical.`;
    throw codedError(TypeError, 'ERR_UNSUPPORTED_RESOLVE_REQUEST', message);
  }
  if (specifier.startsWith('#')) {
    const found = packageMaps().resolveImport(manifestAbove(asFile(importer)), specifier, 'import', importer);
    return found.path ? urlOfFile(found.path, '', importer) : resolve(found.specifier, parentUrl);
  }
  const [location, suffix] = splitSuffix(specifier);
  if (!isRelative(location) && !location.startsWith('/'))
    return urlOfFile(findPackageFile(location, importer), suffix, importer);
  const directory = importer.slice(0, importer.lastIndexOf('/') + 1);
  return urlOfFile(
    path.join(location.startsWith('/') ? '' : directory, decodePath(location, importer)),
    suffix,
    importer,
  );
}

module.exports = { resolve };
