// The first thing that a worker runs: it makes this program a worker, and then starts the user's.
const { codedError } = require('internal/errors');
const { afterPreloads, runFile } = require('internal/main');
const { unpack } = require('internal/serialization/parcel');
const thread = require('internal/worker/thread');

const native = binding('worker.Threads');
const streams = () => require('internal/worker/streams');

const WHOLE_PROCESS_ONLY = 'abort chdir execve setuid seteuid setgid setegid setgroups initgroups'.split(' ');

const refuse = (what) => () => {
  throw codedError(TypeError, 'ERR_WORKER_UNSUPPORTED_OPERATION', `${what} is not supported in workers`);
};

function restrictProcess() {
  const hasChannel = binding('Process').variable('NODE_CHANNEL_FD') !== undefined;
  for (const name of [...WHOLE_PROCESS_ONLY, ...(hasChannel ? ['send', 'disconnect'] : [])]) {
    process[name] = Object.assign(refuse(`process.${name}()`), { disabled: true });
  }
  for (const name of hasChannel ? ['channel', 'connected'] : []) {
    Object.defineProperty(process, name, { get: refuse(`process.${name}`), configurable: true });
  }
  process.umask = (mask) =>
    mask === undefined ? require('internal/process/extras').umask() : refuse('Setting process.umask()')();
}

function connectToParent({ control, hasStdin }) {
  const stdin = hasStdin ? streams().receivingStream(control, true) : undefined;
  require('internal/stdio').redirect({
    write: (fd, chunk) => control.postMessage({ kind: 'data', fd, chunk }),
    create: (fd) =>
      fd > 0 ? streams().sendingStream(control, fd) : (stdin ?? streams().receivingStream(control, false)),
  });
  control.on('message', ({ kind, since }) => {
    if (kind === 'cpuUsage') control.postMessage({ kind: 'answer', answer: process.threadCpuUsage(since) });
    if (kind === 'heap') control.postMessage({ kind: 'answer', answer: require('internal/process/heap').statistics() });
  });
  control.unref();
  require('internal/process/uncaught').report = (error) => {
    control.postMessage({ kind: 'error', thrown: require('internal/worker/thrown').describeThrown(error) });
    if (!process._exiting) process.exit(1); // A listener for uncaught errors has thrown.
  };
}

function run({ code, url, file }) {
  if (code !== undefined) require('internal/modules/inline').run('[worker eval]', code, { print: false });
  else if (file !== undefined) runFile(file);
  else require('internal/modules/esm').runMainFile(`${process.cwd()}/[worker]`, `import ${JSON.stringify(url)};`);
}

exports.main = () => {
  const briefing = unpack(native.takeBriefing()).data;
  const { program, parentPort, workerData, environmentData, name: threadName } = briefing;
  Object.assign(thread, {
    isMainThread: false,
    isInternal: program.runsHooks === true,
    threadId: native.ownId,
    threadName,
    parentPort,
    workerData,
    environmentData,
    resourceLimits: briefing.resourceLimits,
  });
  process.argv.push(program.file ?? '[worker eval]', ...briefing.argv);
  if (briefing.sharesEnv) require('internal/worker/shared-env').join();
  restrictProcess();
  // Its parent blocks while it works, and so could not pass on its output.
  if (program.runsHooks) return require('internal/modules/hook-thread').main();
  connectToParent(briefing);
  require('internal/worker/thread-messages').listen();
  briefing.control.postMessage({ kind: 'online' });
  afterPreloads(() => run(program));
};
