// Runs the npm packages that Gyre itself depends on, from their WebJars or from beside the engine.
const { dirname, join } = require('path/posix');
const { compileFunction, readEnginePackage, readWebJar } = binding('Modules');

const VERSIONS = {
  __proto__: null,
  'cjs-module-lexer': '1.4.3',
  'jridgewell__resolve-uri': '3.1.2',
  'jridgewell__sourcemap-codec': '1.6.0',
  'jridgewell__trace-mapping': '0.3.31',
  tr46: '5.0.0',
  'web-streams-polyfill': '3.3.3',
  'whatwg-url': '14.2.0',
};
const BESIDE_THE_ENGINE = ['amaro'];
const loaded = new Map();

/**
 * `file` is a path in the package, and may lack ".js" or "/index.js"; so may a key of `overrides`.
 * The package sees the members of `globals` in place of the globals of those names.
 */
function loadLibrary(name, file, overrides = {}, globals = {}) {
  for (const path of [file, `${file}.js`, `${file}/index.js`]) {
    if (Object.hasOwn(overrides, path)) return overrides[path]();
    const module = loaded.get(`${name}/${path}`);
    if (module !== undefined) return module.exports;
  }
  return require.untimed(findAndRun, name, file, overrides, globals);
}

function findAndRun(name, file, overrides, globals) {
  const hasExtension = /\.(js|json|cjs)$/.test(file);
  for (const path of hasExtension ? [file] : [`${file}.js`, `${file}/index.js`]) {
    const source = BESIDE_THE_ENGINE.includes(name)
      ? readEnginePackage(`${name}/${path}`)
      : readWebJar(`${name}/${VERSIONS[name]}/${path}`);
    if (source !== undefined) return run(name, path, source, overrides, globals);
  }
  throw new Error(`The library ${name} has no file ${file}`);
}

function run(name, path, source, overrides, globals) {
  const module = { exports: {} };
  loaded.set(`${name}/${path}`, module);
  if (path.endsWith('.json')) return (module.exports = JSON.parse(source));

  function requireInLibrary(id) {
    if (id.startsWith('.')) return loadLibrary(name, join(dirname(path), id), overrides, globals);
    return Object.hasOwn(overrides, id) ? overrides[id]() : require(id.replace(/\/$/, ''));
  }

  const scope = { exports: module.exports, require: requireInLibrary, module, ...globals };
  const body = compileFunction(`node:internal/${name}/${path}`, source, Object.keys(scope));
  body.apply(module.exports, Object.values(scope));
  return module.exports;
}

module.exports = { loadLibrary };
