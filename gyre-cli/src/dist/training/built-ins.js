// V8's code for the built-ins is made from this program: all that it loads, and the functions that it runs.
const { builtinModules } = require('node:module');

process.removeAllListeners('warning');
for (const name of builtinModules) {
  try {
    Object.values(require(name));
  } catch (error) {
    if (error.code !== 'ERR_NOT_SUPPORTED') throw error;
  }
}
for (const name of Object.getOwnPropertyNames(globalThis)) void globalThis[name];
require('./main.js');
