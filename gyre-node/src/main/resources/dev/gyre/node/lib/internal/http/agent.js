// http.Agent: a pool of sockets for each origin, and the requests that wait for one.
// agent-base and agentkeepalive reach into `sockets`, `freeSockets` and `requests`, so those are as in Node.
const EventEmitter = require('events');
const net = require('net');
const { captureContext, runInContext } = require('internal/async-context');
const { validateNumber, validateOneOf, validateString } = require('internal/validators');
const { isInStep } = require('internal/http/in-step');
const { inherit } = require('internal/http/members');
const { usesEnvProxy } = require('internal/http/settings');

/** What a waiting request needs if a socket has to be made for it. */
const kTicket = Symbol('kTicket');
const kProxy = Symbol('kProxy');

function Agent(options) {
  if (!(this instanceof Agent)) return new Agent(options);
  EventEmitter.call(this);
  // To net, `path` would mean a Unix socket.
  const settings = (this.options = { __proto__: null, ...options, path: null });
  if (settings.noDelay === undefined) settings.noDelay = true;
  this.defaultPort = settings.defaultPort || 80;
  this.protocol = settings.protocol || 'http:';
  this[kProxy] = settings.proxyEnv ? require('internal/http/proxy').proxyIn(settings.proxyEnv, this.protocol) : null;
  this.requests = Object.create(null);
  this.sockets = Object.create(null);
  this.freeSockets = Object.create(null);
  this.keepAliveMsecs = settings.keepAliveMsecs || 1000;
  this.keepAlive = settings.keepAlive || false;
  this.maxSockets = settings.maxSockets || Agent.defaultMaxSockets;
  this.maxFreeSockets = settings.maxFreeSockets || 256;
  this.scheduling = settings.scheduling || 'lifo';
  validateOneOf(this.scheduling, 'scheduling', ['fifo', 'lifo']);
  this.maxTotalSockets = settings.maxTotalSockets === undefined ? Infinity : settings.maxTotalSockets;
  validateNumber(this.maxTotalSockets, 'maxTotalSockets', 1);
  this.totalSocketCount = 0;
  const margin = settings.agentKeepAliveTimeoutBuffer;
  this.agentKeepAliveTimeoutBuffer = Number.isFinite(margin) && margin >= 0 ? margin : 1000;
  this.on('free', (socket, socketOptions) => recycle(this, socket, socketOptions));
}
Agent.defaultMaxSockets = Infinity;

const countIn = (lists, name) => lists[name]?.length ?? 0;
const append = (lists, name, item) => (lists[name] ??= []).push(item);

function removeFrom(lists, name, item) {
  const index = lists[name]?.indexOf(item) ?? -1;
  if (index < 0) return;
  lists[name].splice(index, 1);
  if (lists[name].length === 0) delete lists[name];
}

/** The name that TLS announces: that of the Host header, and never an address. */
function serverNameOf(request, options) {
  const header = request.getHeader('host');
  let name = options.host;
  if (header) {
    validateString(header, 'options.headers.host');
    name = header.startsWith('[') ? header.slice(1).split(']')[0] : header.split(':')[0];
  }
  return net.isIP(name) ? '' : name;
}

function connectionOptions(agent, request, given) {
  const options = { __proto__: null, ...given, ...agent.options };
  if (options.socketPath) options.path = options.socketPath;
  if (!options.servername && options.servername !== '') options.servername = serverNameOf(request, options);
  return options;
}

function lend(agent, socket, request) {
  request.onSocket(socket);
  if (request.timeout !== undefined && request.timeout !== (agent.options.timeout || 0)) {
    socket.setTimeout?.(request.timeout);
  }
}

function takeFreeSocket(agent, name) {
  while (countIn(agent.freeSockets, name) > 0) {
    const socket = agent.freeSockets[name].at(agent.scheduling === 'fifo' ? 0 : -1);
    removeFrom(agent.freeSockets, name, socket);
    if (!isInStep(socket)) socket.destroy();
    if (!socket.destroyed) return socket;
  }
  return null;
}

function dropIdleSocket() {
  this.destroy();
  this.emit('agentRemove');
}

/** A socket's request is over: it serves the next in line, or waits for one, or closes. */
function recycle(agent, socket, options) {
  if (!socket.writable || !isInStep(socket)) return socket.destroy();
  const name = agent.getName(options);
  const next = agent.requests[name]?.[0];
  if (next) {
    removeFrom(agent.requests, name, next);
    return lend(agent, socket, next);
  }
  const idle = countIn(agent.freeSockets, name);
  const hasRoom =
    idle < agent.maxFreeSockets &&
    idle + countIn(agent.sockets, name) <= agent.maxSockets &&
    agent.totalSocketCount <= agent.maxTotalSockets;
  // An idle socket must not take the place that a request for another origin waits for.
  const isWanted = agent.totalSocketCount >= agent.maxTotalSockets && starvedOrigin(agent) !== undefined;
  if (!agent.keepAlive || !socket._httpMessage?.shouldKeepAlive || !hasRoom || isWanted) return socket.destroy();
  if (!agent.keepSocketAlive(socket)) return socket.destroy();
  socket._httpMessage = null;
  append(agent.freeSockets, name, socket);
  agent.removeSocket(socket, options);
  socket.once('error', dropIdleSocket);
}

/** An origin with requests waiting and no socket that will come free for them. */
function starvedOrigin(agent) {
  return Object.keys(agent.requests).find((name) => countIn(agent.sockets, name) === 0);
}

function enlist(agent, socket, options, name) {
  append(agent.sockets, name, socket);
  agent.totalSocketCount++;
  const listeners = {
    free: () => agent.emit('free', socket, options),
    close: () => {
      agent.totalSocketCount--;
      agent.removeSocket(socket, options);
    },
    timeout: () => agent.freeSockets[name]?.includes(socket) && socket.destroy(),
    // The socket has left HTTP, or failed while it was idle.
    agentRemove: () => {
      for (const event in listeners) socket.removeListener(event, listeners[event]);
      listeners.close();
    },
  };
  for (const event in listeners) socket.on(event, listeners[event]);
}

inherit(Agent, EventEmitter, {
  createConnection(...args) {
    const proxy = this[kProxy];
    if (!proxy) return net.createConnection(...args);
    const [options, callback] = require('internal/net/arguments').normalizeArguments(args);
    if (!proxy.serves(options)) return net.createConnection(...args);
    if (!proxy.forwards(options)) return proxy.tunnel(options, callback);
    const socket = proxy.connect(options);
    return callback ? socket.once('connect', callback) : socket;
  },

  getName({ host, port, localAddress, family, socketPath } = {}) {
    const name = `${host || 'localhost'}:${port || ''}:${localAddress || ''}`;
    return name + (family === 4 || family === 6 ? `:${family}` : '') + (socketPath ? `:${socketPath}` : '');
  },

  addRequest(request, given, port, localAddress) {
    const target = typeof given === 'string' ? { host: given, port, localAddress } : given;
    const options = connectionOptions(this, request, target);
    const name = this.getName(options);
    this.sockets[name] ??= [];
    const socket = takeFreeSocket(this, name);
    if (socket) {
      this.reuseSocket(socket, request);
      lend(this, socket, request);
      append(this.sockets, name, socket);
    } else if (countIn(this.sockets, name) < this.maxSockets && this.totalSocketCount < this.maxTotalSockets) {
      this.createSocket(request, options, (error, made) => {
        if (error) request.onSocket(made, error);
        else lend(this, made, request);
      });
    } else {
      request[kTicket] = { options, context: captureContext() };
      append(this.requests, name, request);
      if (countIn(this.sockets, name) === 0) Object.values(this.freeSockets)[0]?.[0].destroy();
    }
  },

  createSocket(request, given, callback) {
    const options = connectionOptions(this, request, given);
    const timeout = request.timeout || this.options.timeout;
    if (timeout) options.timeout = timeout;
    const name = (options._agentKey = this.getName(options));
    options.encoding = null;
    if (this.keepAlive) Object.assign(options, { keepAlive: true, keepAliveInitialDelay: this.keepAliveMsecs });
    // createConnection() may return the socket, call back with it, or both.
    let settled = false;
    const settle = (error, socket) => {
      if (settled) return;
      settled = true;
      if (error) return callback(error);
      enlist(this, socket, options, name);
      callback(null, socket);
    };
    const socket = this.createConnection(options, settle);
    if (socket) settle(null, socket);
  },

  removeSocket(socket, options) {
    const name = this.getName(options);
    removeFrom(this.sockets, name, socket);
    if (!socket.writable) removeFrom(this.freeSockets, name, socket);
    const origin = countIn(this.requests, name) > 0 ? name : starvedOrigin(this);
    const next = origin && this.requests[origin].find((request) => request[kTicket]);
    if (!next || this.totalSocketCount >= this.maxTotalSockets) return;
    const ticket = next[kTicket];
    next[kTicket] = undefined;
    runInContext(ticket.context, () => {
      this.createSocket(next, ticket.options, (error, made) => {
        if (!error) return made.emit('free');
        removeFrom(this.requests, origin, next);
        next.onSocket(null, error);
      });
    });
  },

  keepSocketAlive(socket) {
    socket.setKeepAlive?.(true, this.keepAliveMsecs);
    socket.unref?.();
    let timeout = this.options.timeout || 0;
    const hint = /^timeout=(\d+)/.exec(socket._httpMessage?.res?.headers['keep-alive'] ?? '');
    if (hint) {
      // Give up a little before the server does, so that no request races its close.
      const allowed = hint[1] * 1000 - this.agentKeepAliveTimeoutBuffer;
      if (allowed <= 0) return false;
      timeout = Math.min(timeout, allowed);
    }
    if (socket.timeout !== timeout) socket.setTimeout?.(timeout);
    return true;
  },

  reuseSocket(socket, request) {
    socket.removeListener('error', dropIdleSocket);
    request.reusedSocket = true;
    socket.ref?.();
  },

  destroy() {
    for (const socket of [...Object.values(this.freeSockets), ...Object.values(this.sockets)].flat()) socket.destroy();
  },
});

const GLOBAL_AGENT_OPTIONS = { keepAlive: true, scheduling: 'lifo', timeout: 5000 };
if (usesEnvProxy) GLOBAL_AGENT_OPTIONS.proxyEnv = process.env;

module.exports = { Agent, GLOBAL_AGENT_OPTIONS, globalAgent: new Agent(GLOBAL_AGENT_OPTIONS), kProxy };
