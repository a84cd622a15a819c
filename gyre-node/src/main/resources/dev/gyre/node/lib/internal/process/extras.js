// The members of `process` that ask the operating system or the JVM.
const { codedError, invalidArgType, invalidArgValue } = require('internal/errors');
const { lazyProperties } = require('internal/lazy');
const {
  validateArray,
  validateNumber,
  validateObject,
  validateString,
  validateUint32,
} = require('internal/validators');

const native = binding('process.Attributes');

const USAGE_FIELDS = (
  'userCPUTime systemCPUTime maxRSS sharedMemorySize unsharedDataSize unsharedStackSize minorPageFault ' +
  'majorPageFault swappedOut fsRead fsWrite ipcSent ipcReceived signalsCount voluntaryContextSwitches ' +
  'involuntaryContextSwitches'
).split(' ');

function umask(mask) {
  const previous = native.umask();
  if (mask === undefined) return previous;
  if (typeof mask === 'string' && !/^[0-7]+$/.test(mask)) {
    throw invalidArgValue('mask', mask, 'must be a 32-bit unsigned integer or an octal string');
  }
  const bits = typeof mask === 'string' ? parseInt(mask, 8) : mask;
  validateUint32(bits, 'mask');
  native.setUmask(bits & 0o777);
  return previous;
}

function checkedTime(previous, field) {
  const [name, time] = [`prevValue.${field}`, previous[field]];
  validateNumber(time, name);
  if (time >= 0 && time <= Number.MAX_SAFE_INTEGER) return time;
  throw codedError(RangeError, 'ERR_INVALID_ARG_VALUE', `The property '${name}' is invalid. Received ${time}`);
}

function checkedTimes(previous) {
  if (!previous) return { user: 0, system: 0 };
  validateObject(previous, 'prevValue');
  return { user: checkedTime(previous, 'user'), system: checkedTime(previous, 'system') };
}

function cpuTimes(ofThread, previous) {
  const since = checkedTimes(previous);
  const [user, system] = native.resourceUsage(ofThread);
  return { user: user - since.user, system: system - since.system };
}

function memoryUsage() {
  const rss = native.residentBytes();
  const heap = require('internal/process/heap').statistics();
  const { total_heap_size: heapTotal, used_heap_size: heapUsed, external_memory: external = 0 } = heap;
  return { rss, heapTotal, heapUsed, external, arrayBuffers: binding('engine.Memory').bufferBytes() };
}
memoryUsage.rss = () => native.residentBytes();

function getActiveResourcesInfo() {
  const repeat = (name, id) => Array(require.isLoaded(id) ? require(id).counts.referenced : 0).fill(name);
  return [
    ...repeat('FSReqCallback', 'internal/fs/jobs'),
    ...native.activeHandles(),
    ...repeat('Timeout', 'internal/timers/timeout'),
    ...repeat('Immediate', 'internal/timers/immediate'),
  ];
}

function loadEnvFile(path = '.env') {
  const variables = require('util').parseEnv(require('fs').readFileSync(path, 'utf8'));
  for (const [name, value] of Object.entries(variables)) process.env[name] ??= value;
}

function execve(file, args = [], env = process.env) {
  const isText = (value) => typeof value === 'string' && !value.includes('\0');
  validateString(file, 'execPath');
  validateArray(args, 'args');
  args.forEach((arg, index) => {
    if (!isText(arg)) throw invalidArgValue(`args[${index}]`, arg, 'must be a string without null bytes');
  });
  validateObject(env, 'env');
  if (!Object.entries(env).flat().every(isText)) {
    throw invalidArgValue('env', env, 'must be an object with string keys and values without null bytes');
  }
  native.replaceProcess(
    file,
    args,
    Object.entries(env).map((pair) => pair.join('=')),
  );
}

/** The id of a user or group that is given by name or by id. */
function idOf(kind, given, name) {
  if (typeof given === 'number') {
    validateUint32(given, name);
    return given;
  }
  if (typeof given !== 'string') throw invalidArgType(name, ['number', 'string'], given);
  const id = native.findId(kind, given);
  if (id === undefined)
    throw codedError(Error, 'ERR_UNKNOWN_CREDENTIAL', `${kind} identifier does not exist: ${given}`);
  return id;
}

module.exports = {
  checkedTimes,
  umask,
  memoryUsage,
  getActiveResourcesInfo,
  loadEnvFile,
  execve,
  abort: () => binding('process.Signals').abort(),
  cpuUsage: (previous) => cpuTimes(false, previous),
  threadCpuUsage: (previous) => cpuTimes(true, previous),
  resourceUsage: () => Object.fromEntries(native.resourceUsage(false).map((value, i) => [USAGE_FIELDS[i], value])),
  constrainedMemory: () => native.memoryLimit(),
  availableMemory: () => Math.min(require('os').freemem(), native.memoryLimit() || Infinity),
  getgroups: () => [...new Set([...native.groups(), native.id('EGID')])],

  setgroups(groups) {
    validateArray(groups, 'groups');
    native.setGroups(groups.map((group, index) => idOf('Group', group, `groups[${index}]`)));
  },

  initgroups(user, extraGroup) {
    if (typeof user !== 'string') idOf('User', user, 'user');
    native.initGroups(`${user}`, idOf('Group', extraGroup, 'extraGroup'));
  },
};

for (const [name, kind] of Object.entries({ uid: 'User', euid: 'User', gid: 'Group', egid: 'Group' })) {
  module.exports[`get${name}`] = () => native.id(name.toUpperCase());
  module.exports[`set${name}`] = (id) => native.setId(name.toUpperCase(), idOf(kind, id, 'id'));
}

/** A set that cannot be changed, and that finds a flag however it is spelled. */
class FlagSet extends Set {
  constructor(names) {
    super();
    for (const name of names) super.add(name);
  }

  has(flag) {
    if (typeof flag !== 'string') return false;
    const name = flag.replaceAll('_', '-').replace(/=.*/s, '');
    return name.startsWith('-') ? super.has(name) : super.has(`--${name}`) || super.has(`-${name}`);
  }

  add() {
    return this;
  }

  delete() {
    return false;
  }

  clear() {}
}

lazyProperties(module.exports, {
  kill: () => require('internal/process/signals').kill,
  allowedNodeEnvironmentFlags: () => Object.freeze(new FlagSet(native.flagNames())),
});
