// https.Agent.
const { validateFunction } = require('internal/validators');
const { Agent: PlainAgent, GLOBAL_AGENT_OPTIONS, kProxy } = require('internal/http/agent');
const { inherit } = require('internal/http/members');

/** Requests that differ in any of these trust or prove different things, so they must not share a socket. */
const SECURITY_OPTIONS = `ca cert clientCertEngine ciphers key pfx rejectUnauthorized servername minVersion maxVersion
  secureProtocol crl honorCipherOrder ecdhCurve dhparam secureOptions sessionIdContext`.split(/\s+/);

const identities = new WeakMap();
let identityCount = 0;

/** Tells apart values that have no telling text, such as a secure context. */
function identityOf(value) {
  if (!identities.has(value)) identities.set(value, `#${++identityCount}`);
  return identities.get(value);
}

function describe(value) {
  if (Array.isArray(value)) return value.map(describe).join();
  // Keys and bundles may come as `{ pem }` and `{ buf }`.
  return String(value?.pem ?? value?.buf ?? value ?? '');
}

/** Only `callback` gets the socket, so that nothing can be written to the proxy in the clear. */
function connectThrough(proxy, options, callback) {
  validateFunction(callback, 'callback');
  proxy.tunnel(options, (error, tunnel) => {
    if (error) return callback(error);
    let socket;
    try {
      socket = require('tls').connect({ ...options, socket: tunnel.setTimeout(0) });
    } catch (badOptions) {
      tunnel.destroy();
      return callback(badOptions);
    }
    if (options.timeout) socket.setTimeout(options.timeout);
    callback(null, socket);
  });
}

function Agent(options) {
  if (!(this instanceof Agent)) return new Agent(options);
  PlainAgent.call(this, { defaultPort: 443, protocol: 'https:', ...options });
  this.maxCachedSessions = this.options.maxCachedSessions ?? 100;
}

inherit(Agent, PlainAgent, {
  createConnection(...args) {
    const options = { ...args.find((arg) => typeof arg === 'object') };
    if (typeof args[0] === 'number') options.port = args[0];
    if (typeof args[1] === 'string') options.host = args[1];
    const callback = args.at(-1);
    if (this[kProxy]?.serves(options)) return connectThrough(this[kProxy], options, callback);
    return require('tls').connect(options, typeof callback === 'function' ? callback : undefined);
  },

  getName(options = {}) {
    const parts = SECURITY_OPTIONS.map((name) =>
      name === 'servername' && options.servername === options.host ? '' : describe(options[name]),
    );
    const sigalgs = options.sigalgs ? JSON.stringify(options.sigalgs) : '';
    const context = options.secureContext ? identityOf(options.secureContext) : '';
    // A pooled socket has passed only the checks of the request that opened it.
    const { checkServerIdentity, minDHSize, allowPartialTrustChain } = options;
    const checks = [checkServerIdentity && identityOf(checkServerIdentity), minDHSize, allowPartialTrustChain];
    const base = PlainAgent.prototype.getName.call(this, options);
    return [base, ...parts, sigalgs, context, checks.filter(Boolean).join()].join(':');
  },
});

module.exports = { Agent, globalAgent: new Agent(GLOBAL_AGENT_OPTIONS) };
