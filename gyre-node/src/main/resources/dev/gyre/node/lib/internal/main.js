// Chooses and starts the program: code from a flag, a file, the REPL or standard input.
const flags = require('internal/flags');
const native = binding('Process');

const cjs = () => require('internal/modules/cjs');
const esm = () => require('internal/modules/esm');

// The hook must be in place before any script is compiled, but the loader behind it can wait.
binding('engine.Modules').setHooks(
  (specifier, referrer, attributes, mark) =>
    mark === undefined
      ? esm().importDynamically(specifier, referrer, attributes)
      : require('internal/vm/imports').importMarked(mark, specifier, attributes),
  (meta, url, mark) =>
    mark === undefined ? esm().fillImportMeta(meta, url) : require('internal/vm/modules').fillImportMeta(meta, mark),
);

function runFile(file) {
  const path = require('path').resolve(file);
  if (binding('Profile').hasNodeApi) {
    cjs().Module.runMain(path);
    return;
  }
  const { readSource } = require('internal/modules/files');
  if (path.endsWith('.mjs')) esm().runMainFile(path);
  else binding('Modules').runScript(path, readSource(path));
}

/** Loads what --require and --import name, and then calls `start`. */
function afterPreloads(start) {
  for (const id of flags.values('--require'))
    cjs().moduleInDirectory(native.cwdOr('/'), 'internal/preload').require(id);
  if (flags.has('--import')) esm().afterImports(flags.values('--import'), start);
  else start();
}

function start() {
  if (flags.has('--inspect-brk')) require('internal/inspector/first-line');
  const file = process.argv[1];
  const code = flags.value('--eval') ?? flags.value('--print');
  const inline = () => require('internal/modules/inline');
  if (code !== undefined) {
    inline().run('[eval]', code);
    if (flags.has('--interactive')) require('internal/repl').start();
  } else if (file !== undefined && file !== '-') {
    if (flags.has('--check')) inline().checkFile(file);
    else runFile(file);
  } else if (flags.has('--interactive') || (file === undefined && native.isTerminal(0))) {
    require('internal/repl').start();
  } else {
    inline().run('[stdin]', native.readInput());
  }
}

/** By flag, the built-ins that take the program's place and start other processes. */
const SUPERVISORS = {
  '--run': 'internal/run-script',
  '--watch': 'internal/watch/main',
  '--watch-path': 'internal/watch/main',
  '--test': 'internal/test/main',
};

const supervisorFlag = () => Object.keys(SUPERVISORS).find(flags.has);

function main() {
  const supervisor = supervisorFlag();
  if (supervisor) {
    require(SUPERVISORS[supervisor]).main();
    return;
  }
  const toolchain = native.variable('GYRE_TOOLCHAIN');
  if (toolchain !== undefined) {
    afterPreloads(() => require('internal/explore/toolchain/server').serve(toolchain));
    return;
  }
  const namesFile = !flags.has('--eval') && !flags.value('--print') && (process.argv[1] ?? '-') !== '-';
  if (namesFile) process.argv[1] = require('path').resolve(process.argv[1]);
  if (native.variable('NODE_CHANNEL_FD') !== undefined) require('internal/process/ipc-child').connect();
  const watchLog = native.variable('GYRE_WATCH_LOG');
  if (watchLog !== undefined) require('internal/watch/loads').reportTo(watchLog);
  if (native.simulatedNow && namesFile && process.argv[1].includes('mocha'))
    require('internal/explore/mocha-clock').lendClockIfMocha(process.argv[1]);
  afterPreloads(start);
}

module.exports = { afterPreloads, main, runFile, supervisorFlag };
