// Which modules have source maps. The loaders come here only once this file is loaded, and a map is read when first needed.
const { validateBoolean, validateObject } = require('internal/validators');
const { toFileUrl } = require('internal/modules/file-urls');

// Only comments may follow: anywhere else, these words are likelier to be in a string.
const LINK = /^\/[/*]# sourceMappingURL=([^\s*]+)(?:\s*\*\/)?(?:\s+\/\/.*)*\s*$/;

const { stringify } = JSON;

let support = Object.freeze({ __proto__: null, enabled: false, nodeModules: false, generatedCode: false });
const modules = new Map();
let isForCoverage = false;

const urlOf = (name) => (name.startsWith('/') ? toFileUrl(name) : name);
const prepareStackTrace = (error, sites) => require('internal/source-maps/stacks').formatStack(error, sites);

function setSourceMapsSupport(enabled, options = {}) {
  validateBoolean(enabled, 'enabled');
  validateObject(options, 'options');
  const { nodeModules = false, generatedCode = false } = options;
  validateBoolean(nodeModules, 'options.nodeModules');
  validateBoolean(generatedCode, 'options.generatedCode');
  support = Object.freeze({ __proto__: null, enabled, nodeModules, generatedCode });
  if (enabled) Error.prepareStackTrace ??= prepareStackTrace;
  else if (Error.prepareStackTrace === prepareStackTrace) Error.prepareStackTrace = undefined;
}

/** `name` is a path or a URL. */
function noteModule(name, source) {
  if (!(support.enabled || isForCoverage) || (!support.nodeModules && name.includes('/node_modules/'))) return;
  const at = source.lastIndexOf('# sourceMappingURL=');
  const link = at < 2 ? undefined : LINK.exec(source.slice(at - 2))?.[1];
  if (link === undefined) modules.delete(urlOf(name));
  else modules.set(urlOf(name), { name, link, source });
}

function read({ name, link, source }) {
  try {
    return require('internal/source-maps/read').readSourceMap(link, urlOf(name), source);
  } catch (cause) {
    // A throw would hide the error whose stack is being written, and a warning event comes too late for a fatal one.
    const which = link.startsWith('data:') ? 'inside' : `${link} of`;
    binding('Process').write(2, `gyre: the source map ${which} ${name} is damaged, and is ignored: ${cause.message}\n`);
    return undefined;
  }
}

function findSourceMap(name) {
  const module = typeof name === 'string' ? modules.get(urlOf(name)) : undefined;
  if (module !== undefined && !Object.hasOwn(module, 'map')) module.map = require.untimed(read, module);
  return module?.map;
}

function describeForCoverage() {
  const entries = [...modules].flatMap(([url, { link }]) => {
    const map = findSourceMap(url);
    const described = map && {
      lineLengths: map.lineLengths,
      data: map.payload,
      url: link.startsWith('data:') ? null : link,
    };
    return map ? [`${stringify(url)}:${stringify(described)}`] : [];
  });
  return entries.length === 0 ? undefined : `{${entries.join()}}`;
}

/** Notes maps even while stacks do not use them. Gives a function for the JSON of coverage's "source-map-cache". */
function keepForCoverage() {
  isForCoverage = true;
  return describeForCoverage;
}

module.exports = {
  findSourceMap,
  keepForCoverage,
  getSourceMapsSupport: () => support,
  noteModule,
  setSourceMapsEnabled: (enabled) => setSourceMapsSupport(enabled, { nodeModules: enabled, generatedCode: enabled }),
  setSourceMapsSupport,
};
