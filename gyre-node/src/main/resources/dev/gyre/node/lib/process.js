const EventEmitter = require('events');
const { lazyExports, lazyProperties } = require('internal/lazy');
const flags = require('internal/flags');
const native = binding('Process');

const constructor = function process() {};
Object.setPrototypeOf(constructor.prototype, EventEmitter.prototype);
Object.setPrototypeOf(process, constructor.prototype);
Object.defineProperty(process, Symbol.toStringTag, { value: 'process', writable: true });
EventEmitter.call(process);

const { nextTick } = require('internal/scheduling');
const PLATFORMS = { Linux: 'linux', 'Mac OS X': 'darwin', FreeBSD: 'freebsd' };
const ARCHITECTURES = { amd64: 'x64', x86_64: 'x64', aarch64: 'arm64' };

function cwd() {
  try {
    return native.cwd();
  } catch (error) {
    if (error.syscall === undefined) throw error;
    const { errno, code } = error;
    const reason =
      code === 'ENOENT' ? 'no such file or directory, as the working directory has been deleted' : error.message;
    throw Object.assign(new Error(`${code}: process.cwd failed with error ${reason}, uv_cwd`), {
      errno,
      code,
      syscall: 'uv_cwd',
    });
  }
}

Object.assign(process, {
  title: flags.value('--title') ?? 'gyre',
  version: 'v24.16.0',
  arch: ARCHITECTURES[native.osArch] ?? native.osArch,
  platform: PLATFORMS[native.osName] ?? native.osName.toLowerCase(),
  argv: [native.execPath, ...native.programArguments],
  argv0: native.execPath,
  execArgv: [...native.execArgv],
  execPath: native.execPath,
  domain: null,
  nextTick,
  cwd,
  uptime: () => native.uptimeNanos() / 1e9,
});
for (const name of ['version', 'arch', 'platform']) Object.defineProperty(process, name, { writable: false });
require('internal/process/exit');
require('internal/stdio');

const lazilyFrom = (id, names) => lazyExports(process, id, names);

lazyProperties(process, { env: () => require('internal/process/env'), pid: () => native.pid() });
Object.defineProperty(process, 'ppid', { get: () => native.parentPid(), enumerable: true, configurable: true });
lazilyFrom('internal/process/warnings', 'emitWarning');
lazilyFrom(
  'internal/process/uncaught',
  '_fatalException setUncaughtExceptionCaptureCallback hasUncaughtExceptionCaptureCallback',
);
lazilyFrom(
  'internal/process/about',
  'versions release config features hrtime chdir getBuiltinModule binding dlopen ref unref _rawDebug debugPort ' +
    'openStdin',
);
lazilyFrom('internal/source-maps/registry', 'setSourceMapsEnabled');
Object.defineProperty(process, 'sourceMapsEnabled', {
  get: () => require('internal/source-maps/registry').getSourceMapsSupport().enabled,
  enumerable: true,
  configurable: true,
});
lazilyFrom('internal/process/finalization', 'finalization');
lazilyFrom('internal/process/report', 'report');
if (flags.has('--permission')) lazilyFrom('internal/process/permission', 'permission');
lazilyFrom(
  'internal/process/extras',
  'kill abort umask getuid geteuid getgid getegid getgroups setuid seteuid setgid setegid setgroups initgroups ' +
    'cpuUsage threadCpuUsage memoryUsage resourceUsage availableMemory constrainedMemory getActiveResourcesInfo ' +
    'execve loadEnvFile allowedNodeEnvironmentFlags',
);

if (!flags.has('--no-warnings') && native.variable('NODE_NO_WARNINGS') !== '1') {
  process.on('warning', (warning) => require('internal/process/warnings').print(warning));
}

const isSignal = (event) => typeof event === 'string' && event.startsWith('SIG');
process.on('newListener', (event) => isSignal(event) && require('internal/process/signals').listenerAdded(event));
process.on('removeListener', (event) => isSignal(event) && require('internal/process/signals').listenerRemoved(event));

module.exports = process;
