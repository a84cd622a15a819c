// spawnSync(), execSync() and execFileSync().
const { Buffer } = require('buffer');
const {
  checkLimits,
  checkedText,
  execArguments,
  killSignalOf,
  requestOf,
  spawnError,
  spawnOptions,
} = require('internal/child-process/options');
const { slotsOf } = require('internal/child-process/slots');
const { codedError, invalidArgType } = require('internal/errors');

const DEFAULT_MAX_BUFFER = 1024 * 1024;

function bytesOf(input, encoding) {
  if (!input || ArrayBuffer.isView(input)) return input || undefined;
  if (typeof input === 'string') return Buffer.from(input, encoding === 'buffer' ? undefined : encoding);
  throw invalidArgType('options.stdio[0]', ['Buffer', 'TypedArray', 'DataView', 'string'], input);
}

function outputOf(memory, slot, encoding) {
  if (memory === undefined) return null;
  if (slot.relayTo) {
    binding('Process').write(slot.relayTo, memory);
    return null;
  }
  return encoding && encoding !== 'buffer' ? Buffer.from(memory).toString(encoding) : Buffer.from(memory);
}

function run(options) {
  checkLimits(options);
  const { encoding, timeout, maxBuffer = DEFAULT_MAX_BUFFER } = options;
  const killSignal = killSignalOf(options);
  const slots = slotsOf(options.stdio);
  if (slots.some((slot) => slot.isChannel)) {
    throw codedError(Error, 'ERR_IPC_SYNC_FORK', 'IPC cannot be used with synchronous forks');
  }
  const input = bytesOf(options.input, encoding ?? undefined);
  if (input) slots[0] = { source: 'pipe' };
  let ended;
  try {
    const request = requestOf(options, slots);
    ended = binding('process.Children').run(request, [input], timeout ?? 0, maxBuffer ?? Infinity, killSignal);
  } catch (error) {
    if (error.syscall === undefined) throw error;
    ended = { error, pid: 0 };
  }
  const { error, status = null, signal = null, pid } = ended;
  const output = ended.output ? slots.map((slot, fd) => outputOf(ended.output[fd], slot, encoding)) : null;
  const failure = error && { error: spawnError(error, 'spawnSync', options) };
  return { ...failure, status, signal, output, pid, stdout: output?.[1], stderr: output?.[2] };
}

/** Gives the output of a command that succeeds, and throws for any other. */
function outputOrThrow(options, command) {
  const result = run(options);
  if (!options.stdio && result.stderr?.length > 0) process.stderr.write(result.stderr);
  if (!result.error && result.status === 0) return result.stdout;
  const details = result.stderr?.length > 0 ? `\n${result.stderr}` : '';
  throw Object.assign(result.error ?? new Error(`Command failed: ${command}${details}`), result);
}

function execFileSync(file, ...rest) {
  const { args, options } = execArguments(...rest);
  return outputOrThrow(spawnOptions(file, args, options), [options.argv0 || file, ...args].join(' '));
}

function execSync(command, options) {
  const shell = typeof options?.shell === 'string' ? options.shell : true;
  return outputOrThrow(spawnOptions(checkedText(command, 'command'), { ...options, shell }), command);
}

module.exports = { execFileSync, execSync, spawnSync: (file, args, options) => run(spawnOptions(file, args, options)) };
