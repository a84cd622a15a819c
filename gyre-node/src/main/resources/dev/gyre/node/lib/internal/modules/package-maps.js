// The "exports" and "imports" of a package.json.
const { join } = require('path');
const { codedError, invalidArgValue } = require('internal/errors');
const flags = require('internal/flags');
const { decodePath, splitSuffix } = require('internal/modules/file-urls');

const refusesAddons = flags.has('--no-addons') || (flags.has('--permission') && !flags.has('--allow-addons'));
const ADDONS = refusesAddons ? [] : ['node-addons'];
const conditionsFor = (kind) =>
  new Set(['default', 'node', kind, 'module-sync', ...ADDONS, ...flags.values('--conditions')]);
const CONDITIONS = { import: conditionsFor('import'), require: conditionsFor('require') };

const conditionsOf = (kind) => [...CONDITIONS[kind]].filter((condition) => condition !== 'default');

/** Resolves with the conditions that a hook chose. */
function withConditions(kind, conditions, resolve) {
  const usual = CONDITIONS[kind];
  if (conditions !== undefined) {
    if (!Array.isArray(conditions)) throw invalidArgValue('conditions', conditions, 'must be an array');
    CONDITIONS[kind] = new Set(['default', ...conditions]);
  }
  try {
    return resolve();
  } finally {
    CONDITIONS[kind] = usual;
  }
}

const importedFrom = (importer) => (importer ? ` imported from ${importer}` : '');

function escapes(path) {
  const isForbidden = (segment) => ['.', '..', 'node_modules'].includes(unescape(segment).toLowerCase());
  return path.split(/[/\\]/).some(isForbidden);
}

function invalidConfig({ manifest, importer }, reason) {
  const message = `Invalid package config ${manifest.path}${importer ? ` while importing ${importer}` : ''}. ${reason}`;
  return codedError(Error, 'ERR_INVALID_PACKAGE_CONFIG', message);
}

function invalidTarget({ manifest, importer, field, key }, target) {
  const shown = JSON.stringify(target);
  const what =
    key === '.' ? `"exports" main target ${shown} defined` : `"${field}" target ${shown} defined for '${key}'`;
  const advice = field === 'exports' && typeof target === 'string' && target && !target.startsWith('./');
  const message = `Invalid ${what} in the package config ${manifest.path}${importedFrom(importer)}`;
  return codedError(Error, 'ERR_INVALID_PACKAGE_TARGET', message + (advice ? '; targets must start with "./"' : ''));
}

function resolveText(lookup, target) {
  const { manifest, field, key, wildcard } = lookup;
  const filled = wildcard === undefined ? target : target.replaceAll('*', () => wildcard);
  if (!target.startsWith('./')) {
    if (field === 'imports' && !/^(\.\.\/|\/|[a-z][a-z\d+.-]*:)/i.test(target)) return { specifier: filled };
    throw invalidTarget(lookup, target);
  }
  if (escapes(target.slice(2))) throw invalidTarget(lookup, target);
  if (wildcard !== undefined && escapes(wildcard)) {
    const reason = `request is not a valid match in pattern "${key}" for the "${field}" resolution of ${manifest.path}`;
    const message = `Invalid module "${key.replace('*', wildcard)}" ${reason}${importedFrom(lookup.importer)}`;
    throw codedError(TypeError, 'ERR_INVALID_MODULE_SPECIFIER', message);
  }
  // A target is a relative URL.
  const [location] = splitSuffix(filled.replaceAll('\\', '/'));
  return { path: join(manifest.directory, decodePath(location, lookup.importer)) };
}

function resolveFallbacks(lookup, targets) {
  let outcome = targets.length === 0 ? null : undefined;
  for (const target of targets) {
    try {
      const found = resolveTarget(lookup, target);
      if (found) return found;
      if (found === null) outcome = null;
    } catch (error) {
      if (error.code !== 'ERR_INVALID_PACKAGE_TARGET') throw error;
      outcome = error;
    }
  }
  if (outcome) throw outcome;
  return outcome;
}

/** Gives null where the package forbids the request, and undefined where no condition applies. */
function resolveTarget(lookup, target) {
  if (target === null) return null;
  if (typeof target === 'string') return resolveText(lookup, target);
  if (Array.isArray(target)) return resolveFallbacks(lookup, target);
  if (typeof target !== 'object') throw invalidTarget(lookup, target);
  for (const condition of Object.keys(target)) {
    if (/^\d+$/.test(condition)) throw invalidConfig(lookup, '"exports" cannot contain numeric property keys.');
    const found = CONDITIONS[lookup.kind].has(condition) ? resolveTarget(lookup, target[condition]) : undefined;
    if (found !== undefined) return found;
  }
  return undefined;
}

/** An exact key wins; then the pattern with the longest text before its star, then the longest. */
function resolveInMap(lookup, map, request) {
  if (Object.hasOwn(map, request) && !request.includes('*') && !request.endsWith('/')) {
    return resolveTarget({ ...lookup, key: request }, map[request]);
  }
  const [best] = Object.keys(map)
    .map((key) => ({ key, parts: key.split('*') }))
    .filter(({ key, parts }) => parts.length === 2 && request.length >= key.length)
    .filter(({ parts }) => request.startsWith(parts[0]) && request.endsWith(parts[1]))
    .sort((a, b) => b.parts[0].length - a.parts[0].length || b.key.length - a.key.length);
  if (best === undefined) return undefined;
  const wildcard = request.slice(best.parts[0].length, request.length - best.parts[1].length);
  return resolveTarget({ ...lookup, key: best.key, wildcard }, map[best.key]);
}

/** The path that a package exports as `subpath` ("." or "./x"); `kind` is "import" or "require". */
function resolveExport(manifest, subpath, kind, importer) {
  const lookup = { manifest, kind, importer, field: 'exports' };
  const keys = typeof manifest.exports === 'object' ? Object.keys(manifest.exports) : [];
  const subpaths = keys.filter((key) => key.startsWith('.')).length;
  if (subpaths > 0 && subpaths < keys.length) {
    throw invalidConfig(
      lookup,
      `"exports" cannot contain some keys starting with '.' and some not. The exports object must either be an ` +
        'object of package subpath keys or an object of main entry condition name keys only.',
    );
  }
  const found = resolveInMap(lookup, subpaths > 0 ? manifest.exports : { '.': manifest.exports }, subpath);
  if (found) return found.path;
  const problem =
    subpath === '.' ? 'No "exports" main defined' : `Package subpath '${subpath}' is not defined by "exports"`;
  throw codedError(Error, 'ERR_PACKAGE_PATH_NOT_EXPORTED', `${problem} in ${manifest.path}${importedFrom(importer)}`);
}

/** What "#name" means in a package: either `{ path }`, or `{ specifier }` of another package. */
function resolveImport(manifest, request, kind, importer) {
  if (request === '#' || request.endsWith('/')) {
    const message = `Invalid module "${request}" is not a valid internal imports specifier name${importedFrom(importer)}`;
    throw codedError(TypeError, 'ERR_INVALID_MODULE_SPECIFIER', message);
  }
  const found =
    manifest?.imports && resolveInMap({ manifest, kind, importer, field: 'imports' }, manifest.imports, request);
  if (found) return found;
  const where = `${manifest ? ` in package ${manifest.path}` : ''}${importedFrom(importer)}`;
  throw codedError(
    TypeError,
    'ERR_PACKAGE_IMPORT_NOT_DEFINED',
    `Package import specifier "${request}" is not defined${where}`,
  );
}

module.exports = { conditionsOf, withConditions, resolveExport, resolveImport };
