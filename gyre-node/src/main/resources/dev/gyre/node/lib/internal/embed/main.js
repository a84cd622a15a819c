// The main program of a runtime that is embedded in Java. Bridge.java is the other end.
const { addBuiltin, addScheme } = require('internal/builtin-names');
const { lazyProperties } = require('internal/lazy');
const host = binding('embed.Host');

// Taken now, since scripts may replace them.
const globalEval = eval;
const { apply } = Reflect;

const errors = () => require('internal/errors');
const root = process.cwd();
const rootModule = require('internal/modules/cjs').moduleInDirectory(root, '[eval]');
const loaded = new Map();

const NEEDS_IMPORT = ['ERR_REQUIRE_ASYNC_MODULE', 'ERR_PACKAGE_PATH_NOT_EXPORTED'];

/** Calls `use` with a module's exports: at once unless only import() can load it. */
function withModule(specifier, use) {
  if (!loaded.has(specifier)) {
    try {
      loaded.set(specifier, rootModule.require(specifier));
    } catch (error) {
      if (!NEEDS_IMPORT.includes(error?.code)) throw error;
      const loading = require('internal/modules/esm').importDynamically(specifier, rootModule.filename, {});
      return loading.then((namespace) => use(loaded.set(specifier, namespace).get(specifier)));
    }
  }
  return use(loaded.get(specifier));
}

function exportOf(exports, name, specifier) {
  const holder = Object(exports);
  if (name in holder) return holder[name];
  if (name === 'default') return exports;
  throw errors().codedError(TypeError, 'ERR_NO_SUCH_EXPORT', `The module '${specifier}' has no export '${name}'`);
}

function callable(value, name) {
  if (typeof value !== 'function') throw errors().invalidArgType(name, 'Function', value);
  return value;
}

const calls = {
  __proto__: null,
  evaluate: (code) => globalEval(code),
  readExport: (specifier, name) => withModule(specifier, (exports) => exportOf(exports, name, specifier)),
  callExport: (specifier, name, args) =>
    withModule(specifier, (exports) => apply(callable(exportOf(exports, name, specifier), name), exports, args)),
  callMember: (target, name, args) =>
    name === undefined ? apply(target, undefined, args) : apply(callable(target[name], name), target, args),
  toPromise: async (value) => value,
  beginPooledCall: () => require('internal/embed/leftovers').beginCall(),
  follow(value, call) {
    if (typeof value.then !== 'function') return false;
    settleLater(value, call);
    return true;
  },
};

async function settleLater(promise, call) {
  try {
    host.settle(call, true, await promise);
  } catch (error) {
    host.settle(call, false, error);
  }
}

const findHelper = (name) =>
  calls[name] ?? require('internal/embed/values')[name] ?? require('internal/embed/streams')[name];

function reportUncaughtErrors() {
  if (host.hearsUncaught) process.on('uncaughtException', (error) => host.uncaught(error));
  process.on('uncaughtExceptionMonitor', (error) => {
    const isFatal = process.listenerCount('uncaughtException') === 0 && !process.hasUncaughtExceptionCaptureCallback();
    if (isFatal) host.dying(error);
  });
}

/** A JVM's first use of the engine is slow, which should not count against a call's time limit. */
async function warmUp() {
  for (const id of ['console', 'fs/promises', 'fs', 'stream', 'util']) require(id);
  findHelper('describeError')(findHelper('classify')(calls.evaluate('[{ a: /a+/.test("a") }]')));
  await require('timers/promises').setImmediate();
  host.warmedUp();
}

async function preload() {
  try {
    if (host.needsWarmUp) await warmUp();
    for (const specifier of host.preloads) await withModule(specifier, () => {});
    require('timers').setImmediate(() => host.ready());
  } catch (error) {
    host.failToStart(error);
  }
}

function refuseClass(id) {
  const resource = id.slice('java:'.length);
  const message = `Access to this API has been restricted: Java ${resource}. NodeRuntime.Builder.allowClasses() would allow it.`;
  throw errors().codedError(Error, 'ERR_ACCESS_DENIED', message, { permission: 'Java', resource });
}

function main() {
  host.connect(findHelper);
  require('internal/main'); // It installs the hook of import().
  for (const name of host.moduleNames) addBuiltin(name, () => host.loadModule(name));
  for (const name of host.classNames) addBuiltin(`java:${name}`, () => host.loadClass(name));
  addScheme('java:', refuseClass);
  const { makeRequire } = require('internal/modules/cjs');
  Object.assign(globalThis, { require: makeRequire(rootModule), module: rootModule, exports: rootModule.exports });
  const signals = () => require('internal/embed/signals');
  const permission = () => require('internal/process/permission').permission;
  lazyProperties(process, { kill: () => signals().kill, abort: () => signals().abort, permission });
  reportUncaughtErrors();
  if (host.needsWarmUp || host.preloads.length > 0) preload();
  else host.ready();
}

module.exports = { main };
