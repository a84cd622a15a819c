// Runs the npm packages that Gyre itself depends on, from their WebJars.
const { dirname, join } = require('path');
const { compileFunction, readWebJar } = binding('Modules');

const VERSIONS = {
  __proto__: null,
  'cjs-module-lexer': '1.4.3',
  'readable-stream': '4.7.0',
  tr46: '5.0.0',
  'web-streams-polyfill': '4.0.0-beta.3',
  'webidl-conversions': '7.0.0',
  'whatwg-url': '14.2.0',
};
const PARAMETERS = ['exports', 'require', 'module', 'process'];
const loaded = new Map();

/** `file` is a path in the package, and may lack ".js" or "/index.js"; so may a key of `overrides`. */
function loadLibrary(name, file, overrides = {}) {
  for (const path of [file, `${file}.js`, `${file}/index.js`]) {
    if (Object.hasOwn(overrides, path)) return overrides[path]();
    const module = loaded.get(`${name}/${path}`);
    if (module !== undefined) return module.exports;
  }
  const hasExtension = /\.(js|json|cjs)$/.test(file);
  for (const path of hasExtension ? [file] : [`${file}.js`, `${file}/index.js`]) {
    const source = readWebJar(`${name}/${VERSIONS[name]}/${path}`);
    if (source !== undefined) return run(name, path, source, overrides);
  }
  throw new Error(`The library ${name} has no file ${file}`);
}

function run(name, path, source, overrides) {
  const module = { exports: {} };
  loaded.set(`${name}/${path}`, module);
  if (path.endsWith('.json')) return (module.exports = JSON.parse(source));
  const requireInLibrary = (id) => {
    if (id.startsWith('.')) return loadLibrary(name, join(dirname(path), id), overrides);
    return Object.hasOwn(overrides, id) ? overrides[id]() : require(id.replace(/\/$/, ''));
  };
  const body = compileFunction(`node:internal/${name}/${path}`, source, PARAMETERS);
  body.call(module.exports, module.exports, requireInLibrary, module, process);
  return module.exports;
}

module.exports = { loadLibrary };
