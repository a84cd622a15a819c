// Runs one file of tests in a process of its own.
const { millisSince, nowMillis } = require('internal/test/clock');
const { failureError } = require('internal/test/tally');
const { readLine } = require('internal/test/wire');

function eachLine(stream, take) {
  let rest = '';
  stream.setEncoding('utf8');
  stream.on('data', (text) => {
    const lines = text.split(/(?<=\n)/);
    lines[0] = rest + lines[0];
    rest = lines.at(-1).endsWith('\n') ? '' : lines.pop();
    for (const line of lines) take(line);
  });
  stream.on('end', () => rest === '' || take(rest));
}

/** Resolves to how the process ended. */
function runProcess(name, path, { execArgv, argv, cwd, env, signal }, workerId, emit) {
  const child = require('child_process').spawn(process.execPath, [...execArgv, path, ...argv], {
    cwd,
    signal,
    stdio: ['ignore', 'pipe', 'pipe'],
    env: { ...env, NODE_TEST_CONTEXT: 'child', NODE_TEST_WORKER_ID: workerId, GYRE_TEST_RUNNER: process.pid },
  });
  eachLine(child.stderr, (message) => emit('test:stderr', { file: name, message }));
  eachLine(child.stdout, (line) => {
    const { printed, event } = readLine(line);
    if (printed !== '') emit('test:stdout', { file: name, message: printed });
    if (event) emit(event.type, event.data);
  });
  let error;
  child.on('error', (failure) => (error = failure));
  return new Promise((resolve) => child.on('close', (exitCode, signal) => resolve({ error, exitCode, signal })));
}

function errorOf({ error, exitCode, signal }) {
  if (error) return failureError(error, error.name === 'AbortError' ? 'testAborted' : 'testCodeFailure');
  if (exitCode === 0) return undefined;
  return Object.assign(failureError('test failed', 'testCodeFailure'), { exitCode, signal });
}

/** The file has a result of its own only if its tests' results do not tell the whole story. Never rejects. */
exports.runFile = async (identity, settings, workerId, emit) => {
  const started = nowMillis();
  let [hasResults, hasFailure] = [false, false];
  const listen = (type, data) => {
    hasResults ||= type === 'test:pass' || type === 'test:fail';
    hasFailure ||= type === 'test:fail' && !data.todo;
    emit(type, data);
  };
  const ending = await Promise.try(() => {
    settings.signal?.throwIfAborted();
    return runProcess(identity.name, identity.file, settings, workerId, listen);
  }).catch((error) => ({ error }));
  const error = errorOf(ending);
  const details = { duration_ms: millisSince(started), type: 'test', ...(error && { error }) };
  emit('test:complete', { ...identity, details: { ...details, passed: !error } });
  if (!ending.error && !ending.signal && (error ? hasFailure : hasResults)) return;
  emit('test:start', identity);
  emit(error ? 'test:fail' : 'test:pass', { ...identity, details });
};
