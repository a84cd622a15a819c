const { codedError } = require('internal/errors');
const { inspectorConsole, isAvailable, nativeFor } = require('internal/inspector/access');
const { Session } = require('internal/inspector/session');
const { unsupported } = require('internal/unsupported');
const { validateInt32 } = require('internal/validators');

const server = () => require('internal/inspector/server');

const url = () => (isAvailable ? nativeFor('inspector.url').url() : undefined);

function close() {
  if (isAvailable) nativeFor('inspector.close').close();
}

function waitForDebugger() {
  const native = nativeFor('inspector.waitForDebugger');
  if (native.url() === undefined) throw codedError(Error, 'ERR_INSPECTOR_NOT_ACTIVE', 'Inspector is not active');
  native.waitForDebugger();
}

function open(port, host, wait) {
  if (nativeFor('inspector.open').url() !== undefined) {
    const message = 'Inspector is already activated. Close it with inspector.close() before activating it again.';
    throw codedError(Error, 'ERR_INSPECTOR_ALREADY_ACTIVATED', message);
  }
  if (typeof port === 'number') validateInt32(port, 'port', 0, 65535);
  const given = { ...(typeof port === 'number' && { port }), ...(typeof host === 'string' && { host }) };
  if (server().listen(given) && wait) waitForDebugger();
  return { __proto__: null, [Symbol.dispose]: close };
}

module.exports = {
  open,
  close,
  url,
  waitForDebugger,
  console: inspectorConsole,
  Session,
  Network: unsupported(
    'inspector.Network',
    'dataReceived dataSent loadingFailed loadingFinished requestWillBeSent responseReceived',
  ),
};
