// ES modules: loads a graph, and runs it for the main file, import() or require().
const path = require('path');
const { codedError } = require('internal/errors');
const { mainModule } = require('internal/process/exit');
const { toFileUrl, toPath } = require('internal/modules/file-urls');
const { resolve } = require('internal/modules/esm-resolve');
const { loads } = require('internal/modules/files');
const { hasHooks } = require('internal/modules/cjs');
const { checkAttributes, fromHooks, fromSource, fromUrl, isModuleSyntax } = require('internal/modules/esm-records');
const native = binding('engine.Modules');

const hooks = () => require('internal/modules/hooks');

const entries = new Map();
/** By URL, what gives the entry that stands in for a mocked module. */
const substitutes = new Map();

function entryFor(url, source) {
  if (!entries.has(url)) entries.set(url, source === undefined ? fromUrl(url) : fromSource(url, source));
  return entries.get(url);
}

/** The module that an import means. The main file is the one with no parent. */
function imported(specifier, parentUrl, attributes) {
  if (!hasHooks()) {
    const url = resolve(specifier, parentUrl);
    const entry = substitutes.get(url)?.() ?? entryFor(url);
    checkAttributes(entry, attributes);
    return entry;
  }
  const { url, format, importAttributes = attributes } = hooks().resolveImport(specifier, parentUrl, attributes);
  if (substitutes.has(url)) return substitutes.get(url)();
  if (!entries.has(url))
    entries.set(url, fromHooks(url, hooks().loadImport(url, format, importAttributes), parentUrl === undefined));
  return entries.get(url);
}

/** Loads all that `root` imports, links it, and returns the whole graph. */
function load(root) {
  const graph = new Set([root]);
  for (const entry of graph) {
    if (entry.format !== 'module') continue;
    entry.dependencies ??= native.requests(entry.record).map(([specifier, attributes, names], index) => {
      const dependency = entry.only ?? imported(specifier, entry.url, attributes);
      dependency.want?.(names);
      native.connect(entry.record, index, dependency.record);
      return dependency;
    });
    entry.dependencies.forEach((dependency) => graph.add(dependency));
  }
  root.want?.(['*']);
  if (native.status(root.record) === 'Unlinked') native.link(root.record);
  return graph;
}

// The microtasks that Node's loader spends on an import. Programs can see them, against their own promises.
const HOPS = { toResolve: 3, perLevel: 2, toEvaluate: 2, toSettle: 3, whenLoaded: 0 };

function depthOf(root) {
  const depths = new Map([[root, 0]]);
  for (const [entry, depth] of depths) {
    for (const dependency of entry.dependencies ?? []) {
      if (!depths.has(dependency) && dependency.evaluation === undefined) depths.set(dependency, depth + 1);
    }
  }
  return [...depths.values()].at(-1);
}

async function run(findEntry) {
  for (let i = 0; i < HOPS.toResolve; i++) await undefined;
  const entry = findEntry();
  const isFresh = entry.evaluation === undefined;
  load(entry);
  for (let i = HOPS.toEvaluate + (isFresh ? HOPS.perLevel * depthOf(entry) : 0); i > 0; i--) await undefined;
  try {
    loads.pause?.(entry);
    await (entry.evaluation ??= native.evaluate(entry.record));
  } finally {
    for (let i = isFresh ? HOPS.toSettle : HOPS.whenLoaded; i > 0; i--) await undefined;
  }
  return entry;
}

function urlOfReferrer(referrer) {
  if (/^(file|data):/.test(referrer) || entries.get(referrer)?.format === 'module') return referrer;
  return toFileUrl(referrer?.startsWith('/') ? referrer : path.join(process.cwd(), '[eval]'));
}

async function importDynamically(specifier, referrer, attributes) {
  const entry = await run(() => imported(specifier, urlOfReferrer(referrer), attributes));
  return native.namespace(entry.record);
}

/** Until `work` settles, the end of the loop means that a top-level await is stuck. */
async function asMain(url, work) {
  mainModule.url = url;
  mainModule.isUnsettled = true;
  try {
    await work;
  } catch (error) {
    mainModule.isUnsettled = false;
    require('internal/process/uncaught').raiseRejection(error);
  }
  if (mainModule.url === url) mainModule.isUnsettled = false;
}

const runMain = (url, source) =>
  void asMain(
    url,
    run(() => entryFor(url, source)),
  );

function importMain(file) {
  const url = toFileUrl(file);
  asMain(
    url,
    run(() => imported(url, undefined, {})),
  );
}

function afterImports(specifiers, start) {
  const importAll = async () => {
    for (const specifier of specifiers) await importDynamically(specifier, undefined, {});
    start();
  };
  asMain('--import', importAll());
}

function requireModule(file, source) {
  const entry = entryFor(toFileUrl(file), source);
  if (native.status(entry.record) === 'Evaluating') {
    throw codedError(Error, 'ERR_REQUIRE_CYCLE_MODULE', `Cannot require() ES Module ${file} in a cycle.`);
  }
  const graph = [...load(entry)];
  const unfinished = graph.find(({ isBeingRequired }) => isBeingRequired?.());
  if (unfinished !== undefined) {
    throw codedError(Error, 'ERR_REQUIRE_CYCLE_MODULE', `Cannot import CommonJS Module ${unfinished.url} in a cycle.`);
  }
  if (graph.some(({ format, record }) => format === 'module' && native.hasTopLevelAwait(record))) {
    const message = `require() cannot be used on an ESM graph with top-level await. Use import() instead.\n  Requiring ${file}`;
    throw codedError(Error, 'ERR_REQUIRE_ASYNC_MODULE', message);
  }
  native.evaluateNow(entry.record);
  const namespace = native.namespace(entry.record);
  if ('module.exports' in namespace) return namespace['module.exports'];
  if (!('default' in namespace) || '__esModule' in namespace) return namespace;

  // Transpiled importers look for this flag before they take `default`.
  const from = `from ${JSON.stringify(entry.url)};`;
  const flagged = entryFor(
    `${entry.url}#require`,
    `export * ${from} export { default } ${from} export const __esModule = true;`,
  );
  flagged.only = entry; // No hook has a say in what this one imports.
  load(flagged);
  native.evaluateNow(flagged.record);
  return native.namespace(flagged.record);
}

const resolveImport = (specifier, parentUrl) =>
  hasHooks() ? hooks().resolveImport(specifier, parentUrl, {}).url : resolve(specifier, parentUrl);

function fillImportMeta(meta, url) {
  if (url.startsWith('file:')) {
    meta.dirname = path.dirname(toPath(url));
    meta.filename = toPath(url);
  }
  meta.main = url === mainModule.url;
  meta.resolve = (specifier, parent = url) => {
    const from = require('internal/flags').has('--experimental-import-meta-resolve') ? `${parent}` : url;
    try {
      return resolveImport(`${specifier}`, from);
    } catch (error) {
      if (error.url === undefined) throw error;
      return error.url;
    }
  };
  meta.url = url;
}

module.exports = {
  afterImports,
  fillImportMeta,
  importDynamically,
  importMain,
  isModuleSyntax,
  requireModule,
  resolveImport,
  runMain,
  substitutes,
  urlOfReferrer,
  runMainFile: (file, source) => runMain(toFileUrl(file), source),
};
