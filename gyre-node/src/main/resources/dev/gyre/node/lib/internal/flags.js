// Node's command-line flags by their long names, those of NODE_OPTIONS first.
const { execArgv, parseFlags, variable } = binding('Process');

const inherited = variable('NODE_OPTIONS');
const flags = parseFlags(inherited ? [...require('internal/node-options').split(inherited), ...execArgv] : execArgv);
Object.setPrototypeOf(flags, null);

const PERMISSION_FLAGS = [
  '--permission',
  '--allow-child-process',
  '--allow-worker',
  '--allow-net',
  '--allow-fs-read',
  '--allow-fs-write',
  '--allow-addons',
  '--allow-inspector',
  '--allow-wasi',
];

/** The command line's flags for a child to be given, without those whose long names match. */
const givenExcept = (pattern) =>
  Object.entries(parseFlags(execArgv))
    .filter(([name]) => !pattern.test(name))
    .flatMap(([name, values]) => (values.length === 0 ? [name] : values.map((value) => `${name}=${value}`)));

module.exports = {
  givenExcept,
  PERMISSION_FLAGS,
  isEmpty: !inherited && execArgv.length === 0,
  has: (name) => name in flags,
  hasAny: (pattern) => Object.keys(flags).some((name) => pattern.test(name)),
  value: (name) => flags[name]?.at(-1),
  values: (name) => flags[name] ?? [],
};
