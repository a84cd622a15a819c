// The server's side of one socket: reads requests, sends their responses in order, and keeps Node's limits.
const { codedError } = require('internal/errors');
const { connectionReset, explainParseError } = require('internal/http/errors');
const { mentions } = require('internal/http/fields');
const { readStart } = require('internal/http/incoming');
const { channels, debug, recordTiming, startTiming } = require('internal/http/observers');
const { closeMessage, releaseWriter } = require('internal/http/outgoing');
const { kUniqueHeaders } = require('internal/http/outgoing-headers');
const { HTTPParser, verdicts } = require('internal/http/parser');
const { MessageReader } = require('internal/http/reader');
const STATUS_CODES = require('internal/http/status-codes');

const { nowMillis } = binding('http.Parser');

const REFUSALS = { HPE_HEADER_OVERFLOW: 431, HPE_CHUNK_EXTENSIONS_OVERFLOW: 413, ERR_HTTP_REQUEST_TIMEOUT: 408 };

function ignore() {}

function refuseEncoding() {
  const message = 'Changing the socket encoding is not allowed per RFC7230 Section 3.';
  throw codedError(Error, 'ERR_HTTP_SOCKET_ENCODING', message);
}

// Other servers borrow `http._connectionListener`, and have no such option.
function wantsUpgrade(server, request) {
  return Boolean(
    server.shouldUpgradeCallback ? server.shouldUpgradeCallback(request) : server.listenerCount('upgrade'),
  );
}

function recordRequest(startTime, { method, url, headers }, response) {
  recordTiming('HttpRequest', startTime, { method, url, headers }, response, response.getHeaders());
}

function answerEmpty(response, status, headers) {
  response.writeHead(status, headers);
  response.end();
}

class Connection {
  #server;
  #socket;
  #reader;
  #registry;
  #Response;
  #listeners;
  /** Requests whose responses have not finished, oldest first. */
  #unanswered = [];
  /** Responses that wait behind the one that has the socket, and the bytes that they hold. */
  #waiting = [];
  #waitingBytes = 0;
  #requestCount = 0;
  #onKeepAliveTimeout = false;
  /** When the request that is still arriving began, or the connection if none has come. Null while idle. */
  #startedAt = nowMillis();
  #timedRequest = 0;
  #failed = false;

  /** The connection is in the Set `registry` for as long as it speaks HTTP. */
  constructor(server, socket, registry, { Request, Response }) {
    debug('SERVER new http connection');
    this.#server = server;
    this.#socket = socket;
    this.#registry = registry.add(this);
    this.#Response = Response;
    socket.server = server;
    if (server.timeout) socket.setTimeout?.(server.timeout);
    const onRequest = (request, keepAlive) => this.#onRequest(request, keepAlive);
    const onParsed = (result, chunk) => this.#onParsed(result, chunk);
    this.#reader = MessageReader.open(HTTPParser.REQUEST, socket, server, onRequest, onParsed);
    this.#reader.Message = Request;
    this.#listeners = {
      timeout: () => this.#onTimeout(),
      data: (chunk) => this.#reader?.read(chunk),
      error: (error) => this.#fail(error),
      end: () => this.#onEnd(),
      close: () => this.#onClose(),
      drain: () => this.#onDrain(),
    };
    for (const name in this.#listeners) socket.on(name, this.#listeners[name]);
    socket.setEncoding = refuseEncoding;
    socket._paused = false;
  }

  get isIdle() {
    const response = this.#socket._httpMessage;
    return this.#startedAt === null && !this.#isReceiving && (!response || response.finished);
  }

  get #isReceiving() {
    return this.#reader.readingHead || this.#reader.readingBody;
  }

  destroy() {
    this.#socket.destroy();
  }

  /** Fails a request that has been arriving for too long. A limit of 0 is none. */
  enforceDeadlines(now, headersTimeout, requestTimeout) {
    if (this.#startedAt === null) return;
    const exceeds = (limit) => limit > 0 && now - this.#startedAt > limit;
    if (exceeds(requestTimeout) || (!this.#reader.readingBody && exceeds(headersTimeout))) {
      this.#startedAt = null;
      this.#fail(codedError(Error, 'ERR_HTTP_REQUEST_TIMEOUT', 'Request timeout'));
    }
  }

  #onParsed(result, chunk) {
    const reader = this.#reader;
    // The clock is read only for a request that one read did not bring whole.
    if (!this.#isReceiving && reader.messagesBegun > 0) {
      this.#startedAt = null;
    } else if (this.#timedRequest !== reader.messagesBegun) {
      this.#timedRequest = reader.messagesBegun;
      this.#startedAt = nowMillis();
    }
    if (typeof result !== 'number') this.#fail(explainParseError(result, chunk));
    else if (reader.incoming?.upgrade) this.#handOver(reader.incoming, chunk.subarray(result));
  }

  #onRequest(request, keepAlive) {
    const server = this.#server;
    const socket = this.#socket;
    if (this.#onKeepAliveTimeout) {
      this.#onKeepAliveTimeout = false;
      socket.setTimeout(server.timeout || 0);
    }
    if (request.upgrade) {
      request.upgrade = request.method === 'CONNECT' || wantsUpgrade(server, request);
      if (request.upgrade) return verdicts.LEAVE_HTTP;
    }
    this.#unanswered.push(request);
    if (!socket._paused && this.#isCongested()) {
      socket._paused = true;
      socket.pause();
    }
    const response = this.#makeResponse(request, keepAlive);
    if (channels.requestReceived.hasSubscribers)
      channels.requestReceived.publish({ request, response, socket, server });
    if (server.optimizeEmptyRequests && !request.headers['content-length'] && !request.headers['transfer-encoding']) {
      request._dumpAndCloseReadable();
    }
    if (socket._httpMessage) this.#waiting.push(response);
    else response.assignSocket(socket);
    response.on('finish', () => this.#onAnswered(request, response));
    if (request.httpVersion === '1.1') this.#screen(request, response);
    else server.emit('request', request, response);
    return verdicts.READ_BODY;
  }

  #makeResponse(request, keepAlive) {
    const server = this.#server;
    const response = new this.#Response(request, {
      highWaterMark: this.#socket.writableHighWaterMark,
      rejectNonStandardBodyWrites: server.rejectNonStandardBodyWrites,
    });
    response._keepAliveTimeout = server.keepAliveTimeout;
    response._maxRequestsPerSocket = server.maxRequestsPerSocket;
    response._onPendingData = this.#countWaitingBytes;
    response.shouldKeepAlive = keepAlive;
    response[kUniqueHeaders] = server[kUniqueHeaders];
    const startTime = startTiming();
    if (startTime !== undefined) response.once('prefinish', () => recordRequest(startTime, request, response));
    return response;
  }

  /** The rules that HTTP/1.1 added, and the limit on requests. */
  #screen(request, response) {
    const server = this.#server;
    const { host, expect } = request.headers;
    if (host === undefined && server.requireHostHeader) return answerEmpty(response, 400, ['Connection', 'close']);
    const most = server.maxRequestsPerSocket;
    if (most > 0) response.maxRequestsOnConnectionReached = ++this.#requestCount >= most;
    if (most > 0 && this.#requestCount > most) {
      server.emit('dropRequest', request, this.#socket);
      answerEmpty(response, 503);
    } else if (expect === undefined) {
      server.emit('request', request, response);
    } else if (mentions(expect, '100-continue')) {
      response._expect_continue = true;
      if (server.listenerCount('checkContinue') > 0) return server.emit('checkContinue', request, response);
      response.writeContinue();
      server.emit('request', request, response);
    } else if (!server.emit('checkExpectation', request, response)) {
      answerEmpty(response, 417);
    }
  }

  #onAnswered(request, response) {
    const server = this.#server;
    const socket = this.#socket;
    if (channels.responseFinished.hasSubscribers) {
      channels.responseFinished.publish({ request, response, socket, server });
    }
    if (this.#unanswered[0] === request) this.#unanswered.shift();
    if (!request._consuming && !request.readableDidRead) request._dump();
    response.detachSocket(socket);
    // An idle connection should not pin its last request.
    if (request.complete && this.#reader?.incoming === request) this.#reader.incoming = null;
    process.nextTick(closeMessage, response);
    if (response._last) {
      if (socket.destroySoon) socket.destroySoon();
      else socket.end();
    } else if (this.#waiting.length > 0) {
      this.#waiting.shift().assignSocket(socket);
    } else if (server.keepAliveTimeout > 0 && socket.setTimeout && this.#reader !== null) {
      // A little longer than was announced, so that a client does not race the close.
      socket.setTimeout(server.keepAliveTimeout + (server.keepAliveTimeoutBuffer ?? 0));
      this.#onKeepAliveTimeout = true;
    }
  }

  /** A client that sends requests faster than it reads the responses must not fill the memory. */
  #isCongested() {
    return this.#socket.writableNeedDrain || this.#waitingBytes > this.#socket.writableHighWaterMark;
  }

  #countWaitingBytes = (change) => {
    this.#waitingBytes += change;
    if (change < 0) this.#resumeIfClear();
  };

  #resumeIfClear() {
    if (!this.#socket._paused || this.#isCongested()) return;
    this.#socket._paused = false;
    readStart(this.#socket);
  }

  #onDrain() {
    this.#resumeIfClear();
    if (this.#socket._httpMessage) releaseWriter(this.#socket._httpMessage);
  }

  #onTimeout() {
    const socket = this.#socket;
    const request = this.#reader?.incoming;
    const heard = [request && !request.complete ? request : null, socket._httpMessage, this.#server].map((emitter) =>
      emitter?.emit('timeout', socket),
    );
    if (!heard.includes(true)) socket.destroy();
  }

  #onEnd() {
    const socket = this.#socket;
    const error = this.#reader?.finish();
    const newest = this.#waiting.at(-1) ?? socket._httpMessage;
    if (error) this.#fail(error);
    else if (this.#server.httpAllowHalfOpen && newest) newest._last = true;
    else socket.end();
  }

  #fail(error) {
    const socket = this.#socket;
    if (!this.#failed) socket.removeListener('error', this.#listeners.error).on('error', ignore);
    this.#failed = true;
    if (this.#server.emit('clientError', error, socket)) return;
    if (socket.writable && !socket._httpMessage?._headerSent) {
      const status = REFUSALS[error?.code] ?? 400;
      socket.write(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n`);
    }
    socket.destroy(error);
  }

  #onClose() {
    for (const request of this.#unanswered.splice(0)) request.destroy(connectionReset('aborted'));
    this.#retire();
  }

  /** Gives the socket to the listener for 'upgrade' or 'connect'. */
  #handOver(request, head) {
    const socket = this.#socket;
    for (const name in this.#listeners) socket.removeListener(name, this.#listeners[name]);
    delete socket.setEncoding;
    socket.readableFlowing = null;
    this.#retire();
    if (!this.#server.emit(request.method === 'CONNECT' ? 'connect' : 'upgrade', request, socket, head)) {
      socket.destroy();
    }
  }

  #retire() {
    this.#registry.delete(this);
    this.#reader?.release();
    this.#reader = null;
  }
}

module.exports = { Connection, nowMillis };
