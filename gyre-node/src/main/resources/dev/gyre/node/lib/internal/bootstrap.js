/* global compileShape, createBinding, locate, timers */
// The first JavaScript to run. It makes the loader of built-ins, and returns what LifeCycle.java calls.

const shapes = { __proto__: null };
const bindings = { __proto__: null };
const process = {};

// An overflow must come before a load, or it would leave a module half made.
const { ensureStack } = createBinding('engine.System');
let loadsUnderWay = 0;

/** For loading, which is slower than in Node: no timer falls due meanwhile. */
function untimed(load, ...args) {
  if (loadsUnderWay === 0) ensureStack?.();
  timers.pause();
  loadsUnderWay++;
  try {
    return load(...args);
  } finally {
    loadsUnderWay--;
    timers.resume();
  }
}

function binding(name) {
  return (bindings[name] ??= untimed(createBinding, name));
}

function loadShape(id) {
  const shape = compileShape(id);
  const module = (shapes[id] = { exports: {} });
  try {
    shape(module.exports, require, module, process, binding);
  } catch (error) {
    delete shapes[id];
    throw error;
  }
  return module;
}

function require(id) {
  return (shapes[id] ?? untimed(loadShape, id)).exports;
}
require.untimed = untimed;
require.isLoaded = (id) => id in shapes;
require.locateError = locate;

binding('engine.Promises').onRejection(require('internal/process/rejections'));
if (binding('Process').simulatedNow) require('internal/simulated');
require('process');
require('internal/globals');
if (!require('internal/flags').isEmpty) require('internal/flag-effects');
const exit = require('internal/process/exit');
if (require('internal/flags').hasAny(/^--(inspect|cpu-prof)/) || binding('Process').variable('NODE_V8_COVERAGE')) {
  require('internal/inspector/start').start();
}

return [
  () => require(binding('Process').mainBuiltin() ?? 'internal/main').main(),
  exit.emitBeforeExit,
  exit.emitNaturalExit,
  exit.finalCode,
  (error, locateThrow) => {
    // The callback that threw left its context current, for the listeners.
    require('internal/process/uncaught').onThrown(error, locateThrow);
    require('internal/async-context').enterContext(undefined);
  },
];
