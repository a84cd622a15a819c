// What Node's flags do before the program starts. A run with no flags never loads this file.
const flags = require('internal/flags');
const native = binding('Process');

const BAD_OPTION = 9;
const CHOICES = {
  '--unhandled-rejections': ['throw', 'strict', 'warn', 'warn-with-error-code', 'none'],
  '--input-type': ['commonjs', 'module', 'commonjs-typescript', 'module-typescript'],
  '--dns-result-order': ['verbatim', 'ipv4first', 'ipv6first'],
};
const RIVALS = [
  ['--tls-min-v1.3', '--tls-max-v1.2'],
  ['--use-openssl-ca', '--use-bundled-ca'],
  ...['--test', '--watch', '--watch-path'].flatMap((mode) =>
    ['--eval', '--print', '--check', '--interactive', '--run'].map((flag) => [mode, flag]),
  ),
];
const PROPERTIES = {
  '--no-deprecation': 'noDeprecation',
  '--throw-deprecation': 'throwDeprecation',
  '--trace-deprecation': 'traceDeprecation',
  '--trace-warnings': 'traceProcessWarnings',
  '--no-warnings': 'noProcessWarnings',
};

function refuse(reason) {
  native.write(2, `gyre: ${reason}\n`);
  native.exit(BAD_OPTION);
}

function checkEnvironment() {
  const inherited = native.variable('NODE_OPTIONS');
  // A worker's was checked by its parent, which can throw.
  if (!inherited || native.mainBuiltin() === 'internal/worker/main') return;
  const objection = require('internal/node-options').objectionTo(inherited);
  if (objection) refuse(objection);
}

function checkChoices() {
  for (const [flag, choices] of Object.entries(CHOICES)) {
    if (flags.has(flag) && !choices.includes(flags.value(flag))) {
      refuse(`invalid value for ${flag}. It is one of: ${choices.join(', ')}`);
    }
  }
}

function checkRivals() {
  const pair = RIVALS.find((rivals) => rivals.every(flags.has));
  if (pair) refuse(`give ${pair.join(' or ')}, not both`);
}

function checkCoverage() {
  for (const flag of ['--test-coverage-lines', '--test-coverage-branches', '--test-coverage-functions']) {
    if (!flags.has(flag)) continue;
    if (!/^(100|\d\d?)$/.test(flags.value(flag))) refuse(`${flag} takes a whole number from 0 to 100`);
    if (!flags.has('--experimental-test-coverage')) refuse(`${flag} needs --experimental-test-coverage`);
  }
  // In NODE_OPTIONS, it reaches every process on the way to the runner.
  if (native.execArgv.includes('--experimental-test-coverage') && !flags.has('--test')) {
    refuse('--experimental-test-coverage needs --test');
  }
}

checkEnvironment();
checkCoverage();
checkChoices();
checkRivals();
for (const flag of ['--max-http-header-size', '--test-concurrency', '--test-timeout']) {
  if (!/^\d+$/.test(flags.value(flag) ?? '0')) refuse(`${flag} takes a number`);
}
if (!/^\d+\/\d+$/.test(flags.value('--test-shard') ?? '1/1')) refuse('--test-shard takes INDEX/TOTAL, such as 1/3');
for (const flag in PROPERTIES) {
  if (flags.has(flag)) process[PROPERTIES[flag]] = true;
}
if (flags.has('--stack-trace-limit')) Error.stackTraceLimit = Number(flags.value('--stack-trace-limit'));
// The engine took its zone from the process, which knows nothing of env files.
if (['--env-file', '--env-file-if-exists'].some(flags.has) && native.variable('TZ'))
  binding('engine.System').setTimeZone(native.variable('TZ'));
if (flags.has('--trace-uncaught')) {
  const { traceThrows } = binding('engine.System');
  if (!traceThrows) refuse('--trace-uncaught is not supported on this engine. Use --engine v8.');
  traceThrows();
}
const wantsSourceMaps = flags.has('--enable-source-maps') || flags.has('--experimental-transform-types');
if (wantsSourceMaps && !flags.has('--no-enable-source-maps')) process.setSourceMapsEnabled(true);
if (flags.has('--expose-gc')) globalThis.gc = () => native.collectGarbage();
