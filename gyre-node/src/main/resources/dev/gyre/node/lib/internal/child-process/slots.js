// The stdio option, as a slot for each of the child's descriptors. Its `source` is 'pipe', 'ignore' or a descriptor.
const { codedError, invalidArgValue } = require('internal/errors');

const { ownsStdio } = binding('process.Children');

/** Where the program's streams are not the JVM's, as when it is embedded or traced, output is relayed to them. */
function inherited(fd) {
  if (ownsStdio || fd > 2) return { source: fd };
  return fd === 0 ? { source: 'ignore' } : { source: 'pipe', relayTo: fd };
}

function slotOf(given, index) {
  const value = given ?? (index < 3 ? 'pipe' : 'ignore');
  if (value === 'ignore') return { source: value };
  if (value === 'pipe' || value === 'overlapped' || value < 0) return { source: 'pipe', isExposed: true };
  if (value === 'ipc') return { source: 'pipe', isChannel: true };
  if (value === 'inherit') return inherited(index);
  if (typeof value === 'number') return inherited(value);
  if (typeof value.fd === 'number') return inherited(value.fd);
  const fd = (value._handle ?? value.handle)?.fd;
  if (fd >= 0) return { source: fd, lender: value };
  if (fd !== undefined) binding('Process').refuse?.("a socket or pipe of its own as a child's stdio");
  if (typeof value === 'string' || ArrayBuffer.isView(value)) {
    const message = `Asynchronous forks do not support Buffer, TypedArray, DataView or string input: ${require('util').inspect(value)}`;
    throw codedError(TypeError, 'ERR_INVALID_SYNC_FORK_INPUT', message);
  }
  throw invalidArgValue('stdio', value);
}

/** Spells out a word such as 'inherit', and fills a short array. */
function expandStdio(stdio) {
  if (['pipe', 'overlapped', 'ignore', 'inherit'].includes(stdio)) return [stdio, stdio, stdio];
  if (!Array.isArray(stdio)) throw invalidArgValue('stdio', stdio);
  return Array.from({ length: Math.max(3, stdio.length) }, (_, index) => stdio[index]);
}

function slotsOf(stdio) {
  const slots = expandStdio(stdio || 'pipe').map(slotOf);
  if (slots.filter((slot) => slot.isChannel).length > 1) {
    throw codedError(Error, 'ERR_IPC_ONE_PIPE', 'Child process can have only one IPC pipe');
  }
  return slots;
}

module.exports = { expandStdio, slotsOf };
