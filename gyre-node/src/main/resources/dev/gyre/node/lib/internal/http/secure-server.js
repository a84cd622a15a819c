// https.Server.
const tls = require('tls');
const { inherit } = require('internal/http/members');
const { serveHttp, serverArguments, serverMethods } = require('internal/http/server');

function Server(given, listener) {
  if (!(this instanceof Server)) return new Server(given, listener);
  const [options, requestListener] = serverArguments(given, listener);
  const ALPNProtocols = options.ALPNProtocols ?? (options.ALPNCallback ? undefined : ['http/1.1']);
  tls.Server.call(this, { noDelay: true, ...options, ALPNProtocols });
  serveHttp(this, 'secureConnection', options, requestListener);
  this.on('tlsClientError', (error, socket) => {
    if (!this.emit('clientError', error, socket)) socket.destroy(error);
  });
}
inherit(Server, tls.Server, serverMethods(tls.Server));

module.exports = { Server };
