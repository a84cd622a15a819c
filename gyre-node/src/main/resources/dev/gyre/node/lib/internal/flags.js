// Node's command-line flags by their long names, those of NODE_OPTIONS first.
const { execArgv, parseFlags, variable } = binding('Process');

const splitWords = (text) => (text.match(/(?:"(?:\\.|[^"])*"|\S)+/g) ?? []).map(unquote);
const unquote = (word) => word.replace(/"((?:\\.|[^"])*)"/g, (_, inside) => inside.replace(/\\(.)/g, '$1'));

const inherited = variable('NODE_OPTIONS');
const flags = { __proto__: null, ...parseFlags(inherited ? [...splitWords(inherited), ...execArgv] : execArgv) };

module.exports = {
  has: (name) => name in flags,
  value: (name) => flags[name]?.at(-1),
  values: (name) => flags[name] ?? [],
};
