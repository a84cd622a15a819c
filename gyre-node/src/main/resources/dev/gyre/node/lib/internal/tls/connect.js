// tls.connect(): makes the socket, and decides whether the server is who it should be.
const tls = require('tls');
const { validateFunction, validateNumber } = require('internal/validators');
const { normalizeArguments } = require('internal/net/arguments');
const { isIP } = require('internal/net/ip');
const { kHandshake } = require('internal/tls/handshake');
const { TLSSocket } = require('internal/tls/socket');

let warnedOfInsecurity = false;

function rejectsByDefault() {
  const switchedOff = process.env.NODE_TLS_REJECT_UNAUTHORIZED === '0';
  if (switchedOff && !warnedOfInsecurity) {
    warnedOfInsecurity = true;
    process.emitWarning('NODE_TLS_REJECT_UNAUTHORIZED=0 turns certificate verification off, so TLS is insecure.');
  }
  return !switchedOff;
}

function readOptions(args) {
  const [place, callback] = normalizeArguments(args);
  const more = args.slice(1, 3).find((argument) => typeof argument === 'object' && argument !== null);
  const options = { rejectUnauthorized: rejectsByDefault(), ...place, ...more, isServer: false };
  options.checkServerIdentity ??= tls.checkServerIdentity;
  validateFunction(options.checkServerIdentity, 'options.checkServerIdentity');
  if (options.minDHSize !== undefined) validateNumber(options.minDHSize, 'options.minDHSize', 1);
  return [options, callback];
}

function flawOfServer(socket, options) {
  const host = options.servername || options.host || options.socket?._host || 'localhost';
  try {
    return socket.ssl.verifyError() ?? options.checkServerIdentity(host, socket.getPeerCertificate(true));
  } catch (thrown) {
    // Should the program survive the exception, it must not go on with a server that was never accepted.
    socket.destroy();
    throw thrown;
  }
}

function judgeServer(socket, options) {
  const error = flawOfServer(socket, options);
  socket.authorized = !error;
  socket.authorizationError = error ? error.code || error.message : null;
  // Only an explicit false turns verification off.
  if (error && socket._tlsOptions.rejectUnauthorized !== false) return socket.destroy(error);
  if (!socket.secureConnecting) return;
  socket.secureConnecting = false;
  socket.emit('secureConnect');
}

function hungUp({ path, host, port, localAddress }) {
  const error = new Error('Client network socket disconnected before secure TLS connection was established');
  return Object.assign(error, { code: 'ECONNRESET', path, host, port, localAddress });
}

function connect(...args) {
  const [options, callback] = readOptions(args);
  // An address is no name, and the JDK refuses to send one.
  const socket = new TLSSocket(options.socket, {
    ...options,
    servername: isIP(options.servername) ? '' : options.servername,
  });
  const endedEarly = () => socket.destroy(hungUp(options));
  socket.prependListener('end', endedEarly);
  socket[kHandshake].judge = () => {
    socket.off('end', endedEarly);
    judgeServer(socket, options);
  };
  if (callback) socket.once('secureConnect', callback);
  if (!options.socket) {
    if (options.timeout) socket.setTimeout(options.timeout);
    socket.connect(options);
  }
  socket._start();
  return socket;
}

module.exports = { connect };
