// process.dlopen, and what the engine's Node-API needs of the built-in modules.
const { Buffer } = require('buffer');
const { captureContext, enterContext } = require('internal/async-context');
const asyncHooks = require('internal/async/hooks');
const { codedError, missingArgs } = require('internal/errors');
const { validateInt32, validateObject } = require('internal/validators');

const native = binding('addon.Addons');

const RTLD_GLOBAL = 0x100;
const BEYOND_NODE_API = [
  [/^uv_/, 'libuv'],
  [/^_Z\w*?(2v8|5cppgc)/, "V8's C++ API"],
  [/^(_Z\w*?4node|node_module_)/, "Node's C++ API"],
  [/^(napi|node_api)_/, 'a newer Node-API'],
];

function beginTask(name, resource) {
  const { asyncId, triggerAsyncId } = asyncHooks.init(`${name}`, resource);
  return { asyncId, triggerAsyncId, context: captureContext() };
}

function enterTask({ asyncId, triggerAsyncId, context }, resource) {
  const outer = captureContext();
  const scope = { asyncId, triggerAsyncId, resource };
  enterContext(context);
  asyncHooks.enter(scope);
  return () => {
    asyncHooks.leave(scope);
    enterContext(outer);
  };
}

function reportUncaught(error) {
  native.runReportingErrors(() => {
    throw error;
  });
}

function warnOfUncaught(error) {
  if (require('internal/flags').has('--force-node-api-uncaught-exceptions-policy')) {
    return reportUncaught(error);
  }
  process.emitWarning("An add-on's thread-safe function left an exception uncaught.", {
    type: 'DeprecationWarning',
    code: 'DEP0168',
    detail: require('util').inspect(error),
  });
}

/** Undefined until it is needed, and on an engine that has no add-ons. */
let engine;

function openEngine(path) {
  engine ??= native.open([Buffer.prototype, beginTask, enterTask, asyncHooks.destroy, reportUncaught, warnOfUncaught]);
  if (engine === undefined) throw failure(path, 'native add-ons are not supported on this engine. Use --engine v8');
  if (!require('internal/worker/thread').isMainThread) binding('worker.Threads').noteAddons();
}

function failure(path, cause, code = 'ERR_DLOPEN_FAILED') {
  return codedError(Error, code, `Cannot load the add-on ${path}: ${cause}.`);
}

function checkAllowed(path) {
  if (native.isSwitchedOff) throw failure(path, '--no-addons is set', 'ERR_DLOPEN_DISABLED');
  try {
    native.checkAllowed(path);
  } catch (error) {
    if (error.permission !== 'Addon') throw error;
    const refusal = failure(path, 'loading add-ons is not allowed', 'ERR_DLOPEN_DISABLED');
    throw Object.assign(refusal, { permission: error.permission, resource: error.resource });
  }
}

function explain(problem, path) {
  const symbol = /undefined symbol: (\w+)/.exec(problem)?.[1] ?? '';
  const api = BEYOND_NODE_API.find(([pattern]) => pattern.test(symbol))?.[1];
  if (api !== undefined) return `it needs ${api} (${symbol}), and Gyre offers add-ons only Node-API 10`;
  return problem.startsWith(`${path}: `) ? problem.slice(path.length + 2) : problem;
}

function dlopen(module, filename, flags = 0) {
  if (arguments.length < 2) throw missingArgs('module', 'filename');
  validateObject(module, 'module');
  validateInt32(flags, 'flags');
  const path = native.absolutePath(`${filename}`);
  checkAllowed(path);
  openEngine(path);
  const objection = native.objectionTo(path);
  if (objection !== undefined) throw failure(path, objection);

  const exports = Object(module.exports);
  const loaded = engine.load(path, require('url').pathToFileURL(path).href, (flags & RTLD_GLOBAL) !== 0, exports);
  if (typeof loaded === 'string') throw failure(path, explain(loaded, path));
  if (loaded[0] !== exports) module.exports = loaded[0];
}

module.exports = {
  dlopen,
  isExternal: (value) => engine?.isExternal(value) ?? false,
  isBorrowed: (buffer) => engine?.isBorrowed(buffer) ?? false,
};
