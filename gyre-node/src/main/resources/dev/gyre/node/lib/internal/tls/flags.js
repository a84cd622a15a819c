// The flags that set TLS's defaults. A worker that is given none of a kind has the main thread's.
const own = require('internal/flags');

const { execArgv, variable } = binding('tls.Defaults');

const inherited = variable('NODE_OPTIONS');
const main = binding('Process').parseFlags([
  ...(inherited ? require('internal/node-options').split(inherited) : []),
  ...execArgv,
]);

/** Returns the first of `names` that was given. */
const firstOf = (...names) => names.find(own.has) ?? names.find((name) => Object.hasOwn(main, name));

const versionOf = (prefix, ...versions) =>
  firstOf(...versions.map((version) => prefix + version))
    ?.replace(prefix, 'TLS')
    .replace('.0', '');

module.exports = {
  minVersion: versionOf('--tls-min-', 'v1.0', 'v1.1', 'v1.2', 'v1.3'),
  maxVersion: versionOf('--tls-max-', 'v1.3', 'v1.2'),
  ciphers: own.value('--tls-cipher-list') ?? main['--tls-cipher-list']?.at(-1),
  usesOpenSslStore: firstOf('--use-bundled-ca', '--use-openssl-ca') === '--use-openssl-ca',
  addsSystemStore: firstOf('--use-system-ca') !== undefined || variable('NODE_USE_SYSTEM_CA') === '1',
  extraFile: variable('NODE_EXTRA_CA_CERTS'),
};
