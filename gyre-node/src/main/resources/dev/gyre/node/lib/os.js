const { lazyProperties } = require('internal/lazy');

const SYSTEM_NAMES = { linux: 'Linux', darwin: 'Darwin', win32: 'Windows_NT', freebsd: 'FreeBSD' };
const MACHINE_NAMES = { x64: 'x86_64', ia32: 'i686', arm64: process.platform === 'darwin' ? 'arm64' : 'aarch64' };
const isWindows = process.platform === 'win32';

const system = () => binding('os.System');

function cpus() {
  return system()
    .cpus()
    .map(([model, speed, [user, nice, sys, idle, irq]]) => ({ model, speed, times: { user, nice, sys, idle, irq } }));
}

function systemError(syscall, errno) {
  const [code, message] = require('util').getSystemErrorMap().get(errno);
  const text = `A system error occurred: ${syscall} returned ${code} (${message})`;
  const properties = { info: { errno, code, message, syscall }, errno, syscall };
  const error = require('internal/errors').codedError(Error, 'ERR_SYSTEM_ERROR', text, properties);
  return Object.defineProperty(error, 'name', { value: 'SystemError', writable: true, configurable: true });
}

function getPriority(pid = 0) {
  require('internal/validators').validateInt32(pid, 'pid');
  const priority = system().getPriority(pid);
  if (priority === null) throw systemError('uv_os_getpriority', -exports.constants.errno.ESRCH);
  return priority;
}

function setPriority(pid, priority) {
  if (priority === undefined) [pid, priority] = [0, pid];
  const { validateInt32 } = require('internal/validators');
  validateInt32(pid, 'pid');
  validateInt32(priority, 'priority', -20, 19);
  try {
    binding('process.Attributes').setPriority(pid, priority);
  } catch (error) {
    throw error.syscall === undefined ? error : systemError('uv_os_setpriority', error.errno);
  }
}

function addressText(bytes) {
  if (bytes.length === 4) return bytes.join('.');
  const groups = Array.from({ length: 8 }, (_, i) => ((bytes[2 * i] << 8) | bytes[2 * i + 1]).toString(16));
  const full = `:${groups.join(':')}:`;
  const longestZeros = full.match(/(:0){2,}:/g)?.reduce((a, b) => (b.length > a.length ? b : a));
  return (longestZeros ? full.replace(longestZeros, '::') : full).replace(/^:(?!:)|(?<!:):$/g, '');
}

function networkInterfaces() {
  const interfaces = {};
  for (const [name, buffer, prefix, mac, internal, scopeid] of system().networkInterfaces()) {
    const bytes = new Uint8Array(buffer);
    const address = addressText(bytes);
    const netmask = addressText(bytes.map((_, i) => 0xff00 >> Math.min(8, Math.max(0, prefix - 8 * i))));
    const family = bytes.length === 4 ? 'IPv4' : 'IPv6';
    const entry = { address, netmask, family, mac, internal, cidr: `${address}/${prefix}` };
    (interfaces[name] ??= []).push(family === 'IPv6' ? { ...entry, scopeid } : entry);
  }
  return interfaces;
}

function tmpdir() {
  const { TMPDIR, TMP, TEMP } = process.env;
  const directory = (isWindows ? TEMP || TMP : TMPDIR || TMP || TEMP) || '/tmp';
  return directory.length > 1 && directory.endsWith('/') ? directory.slice(0, -1) : directory;
}

function userInfo(options) {
  const encoding = options?.encoding;
  function encode(text) {
    if (!encoding) return text;
    const bytes = require('buffer').Buffer.from(text);
    return encoding === 'buffer' ? bytes : bytes.toString(encoding);
  }
  const [username, , uid, gid, , homedir, shell] = system().userInfo();
  return {
    __proto__: null,
    uid: +uid,
    gid: +gid,
    username: encode(username),
    homedir: encode(homedir),
    shell: encode(shell),
  };
}

const facts = {
  arch: () => process.arch,
  availableParallelism: () => system().availableParallelism(),
  endianness: () => (new Uint8Array(Uint16Array.of(1).buffer)[0] === 1 ? 'LE' : 'BE'),
  freemem: () => system().freemem(),
  homedir: () => process.env[isWindows ? 'USERPROFILE' : 'HOME'] ?? system().homedir(),
  hostname: () => system().hostname(),
  machine: () => MACHINE_NAMES[process.arch] ?? process.arch,
  platform: () => process.platform,
  release: () => system().release(),
  tmpdir,
  totalmem: () => system().totalmem(),
  type: () => SYSTEM_NAMES[process.platform] ?? process.platform,
  uptime: () => system().uptime(),
  version: () => system().version(),
};
// `${os.hostname}` works without the call.
for (const fact of Object.values(facts)) fact[Symbol.toPrimitive] = () => fact();

const loadavg = () => system().loadavg();
Object.assign(exports, facts, { cpus, getPriority, loadavg, networkInterfaces, setPriority, userInfo });
lazyProperties(exports, { constants: () => require('internal/os-constants') }, { enumerable: true });
Object.defineProperties(exports, {
  EOL: { value: isWindows ? '\r\n' : '\n', enumerable: true, configurable: true },
  devNull: { value: isWindows ? '\\\\.\\nul' : '/dev/null', enumerable: true, configurable: true },
});
