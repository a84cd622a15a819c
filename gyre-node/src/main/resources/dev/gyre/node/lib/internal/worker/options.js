// The arguments of `new Worker()`.
const path = require('path');
const { codedError, invalidArgType, invalidArgValue, notSupported } = require('internal/errors');
const { validateArray } = require('internal/validators');
const { SHARE_ENV } = require('internal/worker/thread');

const native = binding('worker.Threads');

/** What to run: `{ code }`, `{ url }` or `{ file }`. */
function programOf(filename, isCode) {
  if (isCode) {
    if (typeof filename === 'string') return { code: filename };
    throw invalidArgValue('options.eval', isCode, "must be false when 'filename' is not a string");
  }
  if (filename?.href && filename.protocol) {
    return filename.protocol === 'data:' ? { url: filename.href } : { file: require('url').fileURLToPath(filename) };
  }
  if (typeof filename !== 'string') throw invalidArgType('filename', ['string', 'URL'], filename);
  if (/^\.{0,2}\//.test(filename)) return { file: path.resolve(filename) };
  const scheme = ['file://', 'data:'].find((start) => filename.startsWith(start));
  const message =
    "The worker script or module filename must be an absolute path or a relative path starting with './' or '../'." +
    `${scheme ? ` Wrap ${scheme} URLs with \`new URL\`.` : ''} Received "${filename}"`;
  throw codedError(TypeError, 'ERR_WORKER_PATH', message);
}

function invalidFlags(origin, reason) {
  return codedError(Error, 'ERR_WORKER_INVALID_EXEC_ARGV', `Initiated Worker with invalid ${origin}: ${reason}`);
}

/** A worker has its parent's permissions, so it must not be promised others. */
function checkPermissions(words) {
  const given = binding('Process').parseFlags(words);
  if (!given['--permission']) return;
  const own = require('internal/flags');
  const isAsOwn = (name) =>
    own.has(name) === Object.hasOwn(given, name) && `${own.values(name)}` === `${given[name] ?? []}`;
  if (!own.PERMISSION_FLAGS.every(isAsOwn)) throw notSupported("Giving a Worker other permissions than its parent's");
}

function flagsOf({ execArgv }) {
  if (!execArgv) return binding('Process').execArgv;
  validateArray(execArgv, 'options.execArgv');
  const words = execArgv.map(String);
  const flags = words.includes('--') ? words.slice(0, words.indexOf('--')) : words;
  const unknown = native.unknownFlags(flags);
  if (unknown.length > 0) throw invalidFlags('execArgv flags', unknown.join(', '));
  checkPermissions(flags);
  return flags;
}

/** Names and values in turn, or null to share this thread's. */
function environmentOf({ env }) {
  if (env === SHARE_ENV) {
    require('internal/worker/shared-env').share();
    return null;
  }
  if (env != null && typeof env !== 'object') {
    const message =
      'The "options.env" property must be of type object or one of undefined, null, or worker_threads.SHARE_ENV. ' +
      `Received ${require('internal/errors').describeValue(env)}`;
    throw codedError(TypeError, 'ERR_INVALID_ARG_TYPE', message);
  }
  if (env?.NODE_OPTIONS && env.NODE_OPTIONS !== process.env.NODE_OPTIONS) {
    const { objectionTo, split } = require('internal/node-options');
    const objection = objectionTo(`${env.NODE_OPTIONS}`);
    if (objection) throw invalidFlags('NODE_OPTIONS env variable', objection);
    checkPermissions(split(`${env.NODE_OPTIONS}`));
  }
  return Object.entries(env ?? process.env).flatMap(([name, value]) => [name, `${value}`]);
}

function argumentsOf({ argv }) {
  if (argv) validateArray(argv, 'options.argv');
  return argv ? argv.map(String) : [];
}

const LIMITS = ['maxYoungGenerationSizeMb', 'maxOldGenerationSizeMb', 'codeRangeSizeMb', 'stackSizeMb'];

/** Only those that were given. */
function limitsOf({ resourceLimits }) {
  const given = LIMITS.filter((name) => typeof resourceLimits?.[name] === 'number' && resourceLimits[name] > 0);
  return Object.fromEntries(given.map((name) => [name, resourceLimits[name]]));
}

module.exports = { limitsOf, argumentsOf, environmentOf, flagsOf, programOf };
