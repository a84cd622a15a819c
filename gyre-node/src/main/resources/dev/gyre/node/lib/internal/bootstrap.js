/* global compileShape, createBinding, locate */
// The first JavaScript to run. It makes the loader of built-ins, and returns what LifeCycle.java calls.

const shapes = { __proto__: null };
const bindings = { __proto__: null };
const process = {};

function binding(name) {
  return (bindings[name] ??= createBinding(name));
}

function require(id) {
  let module = shapes[id];
  if (module === undefined) {
    const shape = compileShape(id);
    module = shapes[id] = { exports: {} };
    try {
      shape(module.exports, require, module, process, binding);
    } catch (error) {
      delete shapes[id];
      throw error;
    }
  }
  return module.exports;
}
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
