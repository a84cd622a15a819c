const flags = require('internal/flags');
const { nextTick } = require('internal/scheduling');
const { validateString } = require('internal/validators');

let hintGiven = false;

function emitWarning(warning, type, code, ctor) {
  let detail;
  if (typeof type === 'object' && type !== null && !Array.isArray(type)) {
    ({ ctor, code, detail } = type);
    type = type.type || 'Warning';
  } else if (typeof type === 'function') {
    [ctor, type, code] = [type, undefined, undefined];
  }
  if (typeof code === 'function') [ctor, code] = [code, undefined];
  if (type !== undefined) validateString(type, 'type');
  if (code !== undefined) validateString(code, 'code');

  if (typeof warning === 'string') {
    warning = new Error(warning);
    warning.name = type || 'Warning';
    if (code !== undefined) warning.code = code;
    if (typeof detail === 'string') warning.detail = detail;
    Error.captureStackTrace(warning, ctor ?? emitWarning);
  } else if (!(warning instanceof Error)) {
    throw require('internal/errors').invalidArgType('warning', ['Error', 'string'], warning);
  }

  const isDeprecation = warning.name === 'DeprecationWarning';
  if (isDeprecation && process.noDeprecation) return;
  const throws = isDeprecation && process.throwDeprecation;
  nextTick(() => {
    if (throws) throw warning;
    process.emit('warning', warning);
  });
}

function print(warning) {
  if (!(warning instanceof Error)) return;
  const isDeprecation = warning.name === 'DeprecationWarning';
  const disabled = flags.values('--disable-warning');
  if ((isDeprecation && process.noDeprecation) || disabled.includes(warning.code) || disabled.includes(warning.name)) {
    return;
  }
  const traced = process.traceProcessWarnings || (isDeprecation && process.traceDeprecation);
  const summary = typeof warning.toString === 'function' ? `${warning}` : Error.prototype.toString.call(warning);
  const lines = [
    `(node:${process.pid}) ${warning.code ? `[${warning.code}] ` : ''}${(traced && warning.stack) || summary}`,
  ];
  if (typeof warning.detail === 'string') lines.push(warning.detail);
  if (!traced && !hintGiven) {
    hintGiven = true;
    const flag = isDeprecation ? '--trace-deprecation' : '--trace-warnings';
    lines.push(`(Use \`gyre ${flag} ...\` to show where the warning was created)`);
  }
  const text = `${lines.join('\n')}\n`;
  if (!appendedToFile(text)) require('internal/stdio').write(2, text);
}

/** As in Node, a file that cannot be written leaves the warning to standard error. */
function appendedToFile(text) {
  const file = flags.value('--redirect-warnings') ?? binding('Process').variable('NODE_REDIRECT_WARNINGS');
  try {
    if (file) require('fs').appendFileSync(file, text);
    return Boolean(file);
  } catch {
    return false;
  }
}

module.exports = { emitWarning, print };
