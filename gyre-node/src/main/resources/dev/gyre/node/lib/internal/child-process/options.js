// The arguments that every way of starting a process shares.
const { invalidArgType, invalidArgValue, notSupported, outOfRange } = require('internal/errors');
const flags = require('internal/flags');
const { signalNumber } = require('internal/process/signals');
const { validateBoolean, validateFunction, validateObject, validateString } = require('internal/validators');

let warnedOfShellArguments = false;

function refuseNul(value, name) {
  if (typeof value === 'string' && value.includes('\0')) {
    throw invalidArgValue(name, value, 'must be a string without null bytes');
  }
  return value;
}

function checkedText(value, name) {
  validateString(value, name);
  return refuseNul(value, name);
}

function checkedPath(path, name) {
  if (typeof path === 'string') return refuseNul(path, name);
  if (path instanceof Uint8Array) return refuseNul(require('buffer').Buffer.from(path).toString(), name);
  if (path?.href && path.protocol) return refuseNul(require('url').fileURLToPath(path), name);
  throw invalidArgType(name, ['string', 'Buffer', 'URL'], path);
}

function checkLimits({ timeout, maxBuffer }) {
  if (timeout != null && !(Number.isInteger(timeout) && timeout >= 0)) {
    throw outOfRange('timeout', 'an unsigned integer', timeout);
  }
  if (maxBuffer != null && !(typeof maxBuffer === 'number' && maxBuffer >= 0)) {
    throw outOfRange('options.maxBuffer', 'a positive number', maxBuffer);
  }
}

function killSignalOf({ killSignal }) {
  if (killSignal != null && typeof killSignal !== 'string' && typeof killSignal !== 'number') {
    throw invalidArgType('options.killSignal', ['string', 'number'], killSignal);
  }
  return signalNumber(killSignal ?? 'SIGTERM');
}

function checkSettings(options) {
  for (const name of ['detached', 'windowsHide', 'windowsVerbatimArguments']) {
    if (options[name] != null) validateBoolean(options[name], `options.${name}`);
  }
  for (const name of ['uid', 'gid']) {
    const id = options[name];
    if (id != null && (typeof id !== 'number' || id !== (id | 0))) throw invalidArgType(`options.${name}`, 'int32', id);
  }
  const { shell, argv0 } = options;
  if (shell != null && typeof shell !== 'boolean' && typeof shell !== 'string') {
    throw invalidArgType('options.shell', ['boolean', 'string'], shell);
  }
  refuseNul(shell, 'options.shell');
  if (argv0 != null) checkedText(argv0, 'options.argv0');
}

function pairsOf(env) {
  const pairs = [];
  // Inherited variables count, as in Node.
  for (const name in env) {
    const label = `options.env['${name}']`;
    if (env[name] !== undefined) pairs.push(`${refuseNul(name, label)}=${refuseNul(`${env[name]}`, label)}`);
  }
  // As in Node, coverage follows a child whatever environment it is given.
  const coverage = process.env.NODE_V8_COVERAGE;
  if (coverage && !('NODE_V8_COVERAGE' in Object(env))) pairs.push(`NODE_V8_COVERAGE=${coverage}`);
  return pairs;
}

/** A child that is Node, or Gyre, gets no more rights than this program has. */
function withPermissions(pairs) {
  if (!flags.has('--permission')) return pairs;
  const isOptions = (pair) => pair.startsWith('NODE_OPTIONS=');
  const given = pairs.find(isOptions)?.slice('NODE_OPTIONS='.length) ?? '';
  if (given.includes('--permission')) return pairs;
  const granted = flags.PERMISSION_FLAGS.filter(flags.has).flatMap((name) =>
    flags.values(name).length === 0 ? name : flags.values(name).map((value) => quoted(`${name}=${value}`)),
  );
  return [...pairs.filter((pair) => !isOptions(pair)), `NODE_OPTIONS=${[given, ...granted].join(' ').trimStart()}`];
}

const quoted = (word) => (/[\s"]/.test(word) ? `"${word.replace(/["\\]/g, '\\$&')}"` : word);

function throughShell(file, args, shell) {
  if (args.length > 0 && !warnedOfShellArguments) {
    warnedOfShellArguments = true;
    process.emitWarning(
      'Passing args to a child process with shell option true can lead to security vulnerabilities, as the ' +
        'arguments are not escaped, only concatenated.',
      'DeprecationWarning',
      'DEP0190',
    );
  }
  return [shell === true ? '/bin/sh' : shell, '-c', [file, ...args].join(' ')];
}

/** Turns `(file, args?, options?)` into the options of ChildProcess.prototype.spawn. */
function spawnOptions(file, second, third) {
  if (checkedText(file, 'file') === '') throw invalidArgValue('file', file, 'cannot be empty');
  if (second != null && typeof second !== 'object') throw invalidArgType('args', 'object', second);
  const [args, given = {}] = second == null || Array.isArray(second) ? [second ?? [], third] : [[], second];
  args.forEach((arg, index) => refuseNul(arg, `args[${index}]`));
  validateObject(given, 'options');
  const options = { __proto__: null, ...given };
  const cwd = options.cwd == null ? undefined : checkedPath(options.cwd, 'options.cwd');
  checkSettings(options);
  const [program, ...rest] = options.shell ? throughShell(file, args, options.shell) : [file, ...args];
  const envPairs = withPermissions(pairsOf(options.env || process.env));
  return Object.assign(options, { file: program, args: [options.argv0 ?? program, ...rest], cwd, envPairs });
}

/** Sorts the optional `args`, `options` and `callback` of execFile() into their places. */
function execArguments(...given) {
  const take = (fits) => (given[0] == null || fits(given[0]) ? given.shift() : undefined);
  const args = take(Array.isArray) ?? [];
  if (given[0] != null && typeof given[0] !== 'function') validateObject(given[0], 'options');
  const options = take((value) => typeof value === 'object') ?? {};
  const [callback] = given;
  if (callback != null) validateFunction(callback, 'callback');
  return { args, options, callback };
}

/** What the binding takes. */
function requestOf({ file, args, cwd, envPairs, detached, uid, gid }, slots) {
  if ((uid != null && uid !== process.geteuid()) || (gid != null && gid !== process.getegid())) {
    throw notSupported('Starting a process as another user or group');
  }
  const variables = envPairs.flatMap((pair) => /^([^=]*)=?(.*)$/s.exec(pair).slice(1));
  const words = args.length > 0 ? args.map((arg) => `${arg}`) : [file];
  return [file, words, cwd ?? '', variables, detached, slots.map((slot) => slot.source)];
}

/** The error of a process that could not be started, or was given up on. */
function spawnError({ errno, code }, verb, { file, args }) {
  const syscall = `${verb} ${file}`;
  return Object.assign(new Error(`${syscall} ${code}`), { errno, code, syscall, path: file, spawnargs: args.slice(1) });
}

module.exports = {
  checkLimits,
  checkedPath,
  checkedText,
  execArguments,
  killSignalOf,
  refuseNul,
  requestOf,
  spawnError,
  spawnOptions,
};
