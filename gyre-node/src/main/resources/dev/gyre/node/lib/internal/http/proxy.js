// The proxy that variables such as HTTP_PROXY name: which requests it serves, and how it is reached.
const { Buffer } = require('buffer');
const net = require('net');
const { URL } = require('url');
const { codedError } = require('internal/errors');
const { hostHeader } = require('internal/http/fields');

const unbracket = (host) => host.replace(/^\[(.*)\]$/, '$1');
const ipv4Number = (address) => address.split('.').reduce((sum, part) => sum * 256 + Number(part), 0);
const tunnelError = (message, properties) => codedError(Error, 'ERR_PROXY_TUNNEL', message, properties);

/** Whether one entry of NO_PROXY covers a host and port. */
function isExempt(entry, host, port, coversSubdomains) {
  const range = entry.split('-').map((end) => end.trim());
  if (range.length === 2 && [host, ...range].every(net.isIPv4)) {
    return ipv4Number(range[0]) <= ipv4Number(host) && ipv4Number(host) <= ipv4Number(range[1]);
  }
  if (entry === '*' || entry === host) return true;
  const [, prefix, name, onlyPort] = /^(\*?\.)?(.*?)(?::(\d+))?$/s.exec(entry);
  if (name === '' || (onlyPort !== undefined && Number(onlyPort) !== Number(port))) return false;
  if (host === unbracket(name)) return prefix !== '*.' || coversSubdomains;
  return (prefix !== undefined || coversSubdomains) && host.endsWith(`.${name}`);
}

class HttpProxy {
  #url;
  #exemptions;
  /** What only the proxy is told, as pairs. */
  headers = [];

  /** For fetch, as in Node, an exempt name takes its subdomains along, and plain HTTP is tunnelled too. */
  constructor(variable, env, isForFetch) {
    const text = env[variable];
    this.#url = /^https?:\/\/[^\r\n]*$/i.test(text) ? URL.parse(text) : null;
    // The value may hold a password, so it is not shown.
    if (this.#url === null) {
      throw codedError(Error, 'ERR_PROXY_INVALID_CONFIG', `${variable} must be an http:// or https:// URL`);
    }
    const { username, password } = this.#url;
    if (username || password) {
      const credentials = Buffer.from(`${decodeURIComponent(username)}:${decodeURIComponent(password)}`);
      this.headers.push(['proxy-authorization', `Basic ${credentials.toString('base64')}`]);
    }
    this.#exemptions = (env.no_proxy || env.NO_PROXY || '').toLowerCase().split(isForFetch ? /[,\s]/ : ',');
    this.isForFetch = isForFetch;
  }

  serves({ host, port, socketPath }) {
    const name = (host || 'localhost').toLowerCase();
    return !socketPath && !this.#exemptions.some((entry) => isExempt(entry.trim(), name, port, this.isForFetch));
  }

  /** Whether a plain request is to be sent to the proxy with its whole URL. */
  forwards(options) {
    return !this.isForFetch && this.serves(options);
  }

  connect({ timeout }) {
    const isSecure = this.#url.protocol === 'https:';
    const host = unbracket(this.#url.hostname);
    const port = Number(this.#url.port) || (isSecure ? 443 : 80);
    return isSecure
      ? require('tls').connect({ host, port, timeout, servername: host })
      : net.connect({ host, port, timeout });
  }

  /** Calls back with an error, or with a socket that leads to `host` and `port`. */
  tunnel({ host, port, timeout }, callback) {
    const { ClientRequest } = require('internal/http/request');
    const target = hostHeader(host || 'localhost', port);
    const request = new ClientRequest({
      method: 'CONNECT',
      path: target,
      headers: [['host', target], ...this.headers],
      setDefaultHeaders: false,
      timeout,
      createConnection: () => this.connect({ timeout }),
    });
    const failure = `Failed to establish tunnel to ${target} via ${this.#url.origin}`;
    request.on('timeout', () => {
      request.destroy(tunnelError(`${failure}: timed out after ${timeout}ms`, { proxyTunnelTimeout: timeout }));
    });
    request.on('error', (error) => {
      callback(error.code === 'ECONNRESET' && !error.syscall ? tunnelError(`${failure}: the proxy hung up`) : error);
    });
    // What comes along with the proxy's answer is dropped: the server has not been spoken to yet.
    request.on('connect', ({ statusCode, statusMessage, httpVersion }, socket) => {
      if (statusCode >= 200 && statusCode < 300) return callback(null, socket);
      socket.destroy();
      callback(tunnelError(`${failure}: HTTP/${httpVersion} ${statusCode} ${statusMessage}`, { statusCode }));
    });
    request.end();
  }
}

/** Null if `env` names none. For fetch, the proxy for HTTP stands in for a missing one for HTTPS. */
function proxyIn(env, protocol, isForFetch = false) {
  const schemes = isForFetch ? [protocol, 'http:'] : [protocol];
  const variable = schemes
    .map((scheme) => scheme.replace(':', '_proxy'))
    .flatMap((name) => [name, name.toUpperCase()])
    .find((name) => env[name]);
  return variable === undefined ? null : new HttpProxy(variable, env, isForFetch);
}

module.exports = { proxyIn };
