// Node's command-line flags by their long names, those of NODE_OPTIONS first.
const { execArgv, parseFlags, variable } = binding('Process');

const inherited = variable('NODE_OPTIONS');
const flags = parseFlags(inherited ? [...require('internal/node-options').split(inherited), ...execArgv] : execArgv);
Object.setPrototypeOf(flags, null);

module.exports = {
  isEmpty: !inherited && execArgv.length === 0,
  has: (name) => name in flags,
  value: (name) => flags[name]?.at(-1),
  values: (name) => flags[name] ?? [],
};
