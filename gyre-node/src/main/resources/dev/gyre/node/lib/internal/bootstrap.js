/* global compileShape, createBinding, locate, timers, isV8 */
// The first JavaScript to run. It makes the loader of built-ins, and returns what LifeCycle.java calls.

const { apply } = Reflect;
const shapes = { __proto__: null };
const bindings = { __proto__: null };
const process = {};

// An overflow must come before a load, or it would leave a module half made. V8 keeps arguments on its stack, so
// passing these proves that 96 KB are left. GraalJS gives built-ins a reserve of their own.
const STACK_PROBE = isV8 ? new Array(12_288) : [];
const ignore = () => {};
let loadsUnderWay = 0;

/** For loading, which is slower than in Node: no timer falls due meanwhile. */
function untimed(load, ...args) {
  if (loadsUnderWay === 0) apply(ignore, undefined, STACK_PROBE);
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
