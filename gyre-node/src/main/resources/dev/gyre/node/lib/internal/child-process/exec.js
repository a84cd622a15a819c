// exec() and execFile(), which collect the output of a child.
const { Buffer } = require('buffer');
const { clearTimeout, setTimeout } = require('timers');
const { checkLimits, checkedText, execArguments, killSignalOf } = require('internal/child-process/options');
const { spawn } = require('internal/child-process/spawn');
const { codedError } = require('internal/errors');

const DEFAULTS = { encoding: 'utf8', timeout: 0, maxBuffer: 1024 * 1024, killSignal: 'SIGTERM' };

/** Keeps what a stream gives, up to a number of bytes. Returns the function that gives the result. */
function collect(stream, { encoding, maxBuffer }, onTooMuch) {
  const chunks = [];
  let size = 0;
  if (encoding !== 'buffer' && Buffer.isEncoding(encoding)) stream.setEncoding(encoding);
  stream.on('data', (chunk) => {
    const room = (maxBuffer ?? Infinity) - size;
    const length = Buffer.byteLength(chunk, stream.readableEncoding ?? undefined);
    size += length;
    if (room > 0) chunks.push(length > room ? chunk.slice(0, room) : chunk);
    if (length > room) onTooMuch();
  });
  return () => (stream.readableEncoding ? chunks.join('') : Buffer.concat(chunks));
}

function execFile(file, ...rest) {
  const { args, options: given, callback } = execArguments(...rest);
  const options = { __proto__: null, ...DEFAULTS, ...given };
  checkLimits(options);
  const killSignal = killSignalOf(options);
  const child = spawn(file, args, { ...options, stdio: undefined, detached: undefined, timeout: undefined });
  const timer = options.timeout > 0 ? setTimeout(giveUp, options.timeout) : undefined;
  let failure = null;
  let gaveUp = false;
  let finished = false;

  const outputs = ['stdout', 'stderr'].map((name) =>
    collect(child[name], options, () => {
      failure ??= codedError(RangeError, 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER', `${name} maxBuffer length exceeded`);
      giveUp();
    }),
  );

  // A grandchild could hold the pipes open for ever.
  function dropOutput() {
    child.stdout.destroy();
    child.stderr.destroy();
  }

  function giveUp() {
    gaveUp = true;
    dropOutput();
    child.kill(killSignal);
  }

  function finish(status, signal) {
    if (finished) return;
    finished = true;
    clearTimeout(timer);
    if (!callback) return;
    const [stdout, stderr] = outputs.map((output) => output());
    const cmd = [file, ...args].join(' ');
    if (status !== 0) {
      const code = status < 0 ? require('util').getSystemErrorName(status) : status;
      const killed = child.killed || gaveUp;
      failure ??= Object.assign(new Error(`Command failed: ${cmd}\n${stderr}`), { code, killed, signal });
    }
    callback(failure && Object.assign(failure, { cmd }), stdout, stderr);
  }

  child.on('close', finish);
  child.on('error', (error) => {
    failure = error;
    dropOutput();
    finish();
  });
  return child;
}

function exec(command, second, third) {
  checkedText(command, 'command');
  const [options, callback] = typeof second === 'function' ? [undefined, second] : [second, third];
  const shell = typeof options?.shell === 'string' ? options.shell : true;
  return require('child_process').execFile(command, { ...options, shell }, callback);
}

module.exports = { exec, execFile };
