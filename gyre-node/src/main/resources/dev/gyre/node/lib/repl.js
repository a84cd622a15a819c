const { builtinModules } = require('internal/builtin-names');
const { unsupported } = require('internal/unsupported');

module.exports = {
  ...unsupported('repl', 'REPLServer Recoverable start'),
  builtinModules: builtinModules.filter((name) => !name.startsWith('_') && !name.startsWith('node:')),
  REPL_MODE_SLOPPY: Symbol('repl-sloppy'),
  REPL_MODE_STRICT: Symbol('repl-strict'),
};
