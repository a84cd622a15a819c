// What --inspect, --cpu-prof and NODE_V8_COVERAGE do before the program starts.
const { resolve } = require('path');
const flags = require('internal/flags');
const { isAvailable, nativeFor, refusalOf } = require('internal/inspector/access');
const native = binding('Process');

const BAD_OPTION = 9;
const isWorker = native.mainBuiltin() === 'internal/worker/main';
const threadId = isWorker ? binding('worker.Threads').ownId : 0;

function refuse(reason) {
  native.write(2, `gyre: ${reason}\n`);
  native.exit(BAD_OPTION);
}

function recorderFor(what) {
  if (!isAvailable) refuse(refusalOf(what));
  return (exports.recorder = binding('inspector.Recording'));
}

function startCoverage(folder) {
  const recorder = recorderFor('NODE_V8_COVERAGE');
  // Children and workers may have another working directory.
  process.env.NODE_V8_COVERAGE = folder;
  const describeMaps = require('internal/source-maps/registry').keepForCoverage();
  recorder.startCoverage(folder, threadId, describeMaps);
}

function startProfile() {
  const interval = flags.value('--cpu-prof-interval') ?? '1000';
  if (!/^[1-9]\d{0,8}$/.test(interval)) refuse('--cpu-prof-interval takes a number of microseconds');
  const folder = resolve(flags.value('--cpu-prof-dir') ?? '');
  // Under one name, the threads' profiles would replace each other.
  const name = isWorker ? undefined : flags.value('--cpu-prof-name')?.replaceAll('${pid}', process.pid);
  recorderFor('--cpu-prof').startProfile(folder, threadId, name, Number(interval));
}

function startDebugging(flag) {
  if (!isAvailable) refuse(refusalOf(flag));
  if (process.permission?.has('inspector') === false) refuse(`${flag} needs --allow-inspector under --permission`);
  if (!require('internal/inspector/server').listen({}) || flag === '--inspect') return;
  nativeFor(flag).waitForDebugger();
  // The usual main program first lets the preloads run.
  if (flag === '--inspect-brk' && native.mainBuiltin() !== undefined) require('internal/inspector/first-line');
}

exports.start = () => {
  const stray = ['--cpu-prof-dir', '--cpu-prof-name', '--cpu-prof-interval'].find(flags.has);
  if (stray && !flags.has('--cpu-prof')) refuse(`${stray} must be used with --cpu-prof`);
  const debugFlag = ['--inspect-brk', '--inspect-wait', '--inspect'].find(flags.has);
  const objection = (debugFlag || flags.has('--inspect-port')) && require('internal/inspector/server').readFlags();
  if (objection) refuse(objection);
  const folder = native.variable('NODE_V8_COVERAGE');
  if (folder) startCoverage(resolve(folder));
  // These flags are for the processes that such a one starts.
  if (require('internal/main').supervisorFlag() !== undefined) return;
  if (flags.has('--cpu-prof')) startProfile();
  if (debugFlag && !isWorker) startDebugging(debugFlag);
};
