// What Node's flags do before the program starts. A run with no flags never loads this file.
const flags = require('internal/flags');
const native = binding('Process');

const BAD_OPTION = 9;
const CHOICES = {
  '--unhandled-rejections': ['throw', 'strict', 'warn', 'warn-with-error-code', 'none'],
  '--input-type': ['commonjs', 'module'],
  '--dns-result-order': ['verbatim', 'ipv4first', 'ipv6first'],
};
const RIVALS = [
  ['--tls-min-v1.3', '--tls-max-v1.2'],
  ['--use-openssl-ca', '--use-bundled-ca'],
];
const PROPERTIES = {
  '--no-deprecation': 'noDeprecation',
  '--throw-deprecation': 'throwDeprecation',
  '--trace-deprecation': 'traceDeprecation',
  '--trace-warnings': 'traceProcessWarnings',
  '--no-warnings': 'noProcessWarnings',
};

function checkChoices() {
  for (const [flag, choices] of Object.entries(CHOICES)) {
    if (flags.has(flag) && !choices.includes(flags.value(flag))) {
      native.write(2, `gyre: invalid value for ${flag}. It is one of: ${choices.join(', ')}\n`);
      native.exit(BAD_OPTION);
    }
  }
}

function checkRivals() {
  const pair = RIVALS.find((rivals) => rivals.every(flags.has));
  if (pair === undefined) return;
  native.write(2, `gyre: ${pair.join(' and ')} cannot be used together\n`);
  native.exit(BAD_OPTION);
}

checkChoices();
checkRivals();
for (const flag in PROPERTIES) {
  if (flags.has(flag)) process[PROPERTIES[flag]] = true;
}
if (flags.has('--stack-trace-limit')) Error.stackTraceLimit = Number(flags.value('--stack-trace-limit'));
if (flags.has('--expose-gc')) globalThis.gc = () => native.collectGarbage();
