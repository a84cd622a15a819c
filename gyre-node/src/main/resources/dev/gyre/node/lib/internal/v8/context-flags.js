// The flags of V8 that a running program can still set. As in Node, they hold for the contexts made from then on.
const { notSupported } = require('internal/errors');
const flags = require('internal/flags');
const { validateString } = require('internal/validators');

let exposesGc = flags.has('--expose-gc');
let stackTraceLimit = flags.value('--stack-trace-limit');

function effectOf(word) {
  const flag = word.replaceAll('_', '-');
  if (/^--(no-?)?expose-gc$/.test(flag)) return () => (exposesGc = flag === '--expose-gc');
  // vitest's vm pools set this. It only tunes what V8 keeps, and to change it would void all saved code.
  if (/^--(no-?)?compilation-cache$/.test(flag)) return () => {};
  const limit = /^--stack-trace-limit=(\d+)$/.exec(flag)?.[1];
  if (limit !== undefined) return () => (stackTraceLimit = limit);
  throw notSupported(`Setting ${word} while the program runs`);
}

function setFlagsFromString(text) {
  validateString(text, 'flags');
  for (const effect of (text.match(/\S+/g) ?? []).map(effectOf)) effect();
}

function applyTo(global) {
  if (exposesGc) global.gc = () => binding('Process').collectGarbage();
  if (stackTraceLimit !== undefined) global.Error.stackTraceLimit = Number(stackTraceLimit);
}

module.exports = { applyTo, setFlagsFromString };
