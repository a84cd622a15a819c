// One client request's time on a socket: reading its response, and giving the socket back or away.
const { runInContext } = require('internal/async-context');
const { connectionReset, explainParseError } = require('internal/http/errors');
const { markAnswered } = require('internal/http/in-step');
const { channels } = require('internal/http/observers');
const { closeMessage, releaseWriter } = require('internal/http/outgoing');
const { HTTPParser, verdicts } = require('internal/http/parser');
const { MessageReader } = require('internal/http/reader');

const kExchange = Symbol('kExchange');

const isInterim = (status) => status >= 100 && status < 200 && status !== 101;

function failRequest(request, error) {
  if (channels.requestFailed.hasSubscribers) channels.requestFailed.publish({ request, error });
  request.emit('error', error);
}

class Exchange {
  #request;
  #socket;
  #reader;
  #listeners;
  #response = null;
  /** The request has had its one error. */
  #failed = false;
  #recycled = false;
  #observer = null;

  /** A pooled socket calls back in the context of whoever opened it, so each event is moved to `context`. */
  constructor(request, socket, context) {
    this.#request = request;
    this.#socket = socket;
    const inContext = (handler) => (value) => runInContext(context, () => handler.call(this, value));
    this.#listeners = {
      error: inContext(this.#onError),
      data: inContext((chunk) => this.#reader?.read(chunk)),
      end: inContext(this.#onEnd),
      close: inContext(this.#onClose),
      drain: inContext(() => releaseWriter(request)),
    };
  }

  start() {
    const request = this.#request;
    const socket = this.#socket;
    const onResponse = (response, keepAlive) => this.#onResponse(response, keepAlive);
    const onParsed = (result, chunk) => this.#onParsed(result, chunk);
    request[kExchange] = this;
    request.socket = socket;
    request.parser = this.#reader = MessageReader.open(HTTPParser.RESPONSE, socket, request, onResponse, onParsed);
    socket._httpMessage = request;
    for (const name in this.#listeners) socket.on(name, this.#listeners[name]);
    if (request.timeout !== undefined || request.agent?.options?.timeout !== undefined) this.relayTimeout();
    request.emit('socket', socket);
    request._flush();
  }

  /** Makes the socket's next 'timeout' the request's too. */
  relayTimeout() {
    const request = this.#request;
    if (request.timeoutCb) return;
    request.timeoutCb = () => request.emit('timeout');
    this.#socket.once('timeout', request.timeoutCb);
  }

  observeResponse(observer) {
    this.#observer = observer;
  }

  #onResponse(response, keepAlive) {
    const request = this.#request;
    const { statusCode } = response;
    if (this.#response !== null) {
      // Nobody asked for this one, so the connection is out of step.
      this.#socket.destroy();
      this.#stopReading();
      return verdicts.LEAVE_HTTP;
    }
    if (request.method === 'CONNECT') response.upgrade = true;
    if (isInterim(statusCode) && !response.upgrade) {
      const { statusMessage, httpVersion, httpVersionMajor, httpVersionMinor, headers, rawHeaders } = response;
      if (statusCode === 100) request.emit('continue');
      const versions = { httpVersion, httpVersionMajor, httpVersionMinor };
      request.emit('information', { statusCode, statusMessage, ...versions, headers, rawHeaders });
      return verdicts.NO_BODY;
    }
    request.res = this.#response = response;
    if (response.upgrade) return verdicts.LEAVE_HTTP;
    if (!keepAlive) request.shouldKeepAlive = false;
    if (channels.responseReceived.hasSubscribers) channels.responseReceived.publish({ request, response });
    this.#observer?.(response);
    response.req = request;
    response.on('end', () => this.#onResponseEnd());
    request.on('finish', () => response.readableEnded && this.#recycle());
    this.#listeners.timeout = () => response.emit('timeout');
    this.#socket.on('timeout', this.#listeners.timeout);
    if (request.aborted || !request.emit('response', response)) response._dump();
    return request.method === 'HEAD' ? verdicts.NO_BODY : verdicts.READ_BODY;
  }

  #onParsed(result, chunk) {
    if (typeof result !== 'number') {
      this.#stopReading();
      this.#socket.destroy();
      this.#fail(explainParseError(result, chunk));
    } else if (this.#response?.upgrade) {
      this.#handOver(chunk.subarray(result));
    } else if (this.#response?.complete) {
      if (this.#reader?.hasMore) this.#request.shouldKeepAlive = false;
      markAnswered(this.#socket);
      this.#stopReading();
    }
  }

  #onResponseEnd() {
    const request = this.#request;
    const socket = this.#socket;
    request._ended = true;
    this.#stopListening('timeout');
    if (request.shouldKeepAlive) {
      if (request.writableFinished && !this.#response.aborted) this.#recycle();
    } else if (socket.writable) {
      if (socket.destroySoon) socket.destroySoon();
      else socket.end();
    }
  }

  /** Both messages are whole, so the socket can serve another request. */
  #recycle() {
    const request = this.#request;
    const socket = this.#socket;
    if (this.#recycled || !request.shouldKeepAlive || socket.destroyed) return;
    this.#recycled = true;
    if (request.timeoutCb) {
      socket.setTimeout?.(0);
      socket.removeListener('timeout', request.timeoutCb);
      request.timeoutCb = null;
    }
    this.#stopListening('close', 'drain');
    // From here on, destroying either message must leave the socket alone.
    request.destroyed = true;
    this.#response.socket = null;
    process.nextTick(() => {
      closeMessage(request);
      this.#stopListening('error');
      socket.emit('free');
    });
  }

  /** Gives the socket to the listener for 'upgrade' or 'connect'. */
  #handOver(head) {
    const request = this.#request;
    const socket = this.#socket;
    const event = request.method === 'CONNECT' ? 'connect' : 'upgrade';
    const isWanted = request.listenerCount(event) > 0;
    this.#stopListening('data');
    if (isWanted) socket.readableFlowing = null;
    this.#stopReading();
    if (request.timeoutCb) socket.removeListener('timeout', request.timeoutCb);
    if (!isWanted) return socket.destroy();
    request.upgradeOrConnect = true;
    socket.emit('agentRemove');
    this.#stopListening('close', 'error');
    socket._httpMessage = null;
    request.emit(event, this.#response, socket, head);
    closeMessage(request);
  }

  #onError(error) {
    this.#fail(error);
    this.#finishReading();
    this.#socket.destroy();
  }

  #onEnd() {
    if (this.#response === null && !this.#failed) this.#fail(connectionReset('socket hang up'));
    this.#finishReading();
    this.#socket.destroy();
  }

  #onClose() {
    const request = this.#request;
    request.destroyed = true;
    // What the socket still holds may be the rest of the response.
    if (this.#reader !== null) while (this.#socket.readableLength > 0 && this.#socket.read() !== null);
    const response = this.#response;
    if (response === null) {
      if (!this.#failed) this.#fail(connectionReset('socket hang up'));
    } else if (!response.complete) {
      response.destroy(connectionReset('aborted'));
    }
    closeMessage(request);
    request.outputData.length = 0;
    this.#stopReading();
  }

  #fail(error) {
    this.#failed = this.#socket._hadError = true;
    failRequest(this.#request, error);
  }

  /** Completes a response that only the end of the connection delimits. */
  #finishReading() {
    this.#reader?.finish();
    this.#stopReading();
  }

  #stopReading() {
    this.#stopListening('data', 'end');
    if (this.#request.finished || this.#response?.upgrade) this.#stopListening('drain');
    this.#reader?.release();
    this.#request.parser = this.#reader = null;
  }

  #stopListening(...events) {
    for (const event of events) this.#socket.removeListener(event, this.#listeners[event]);
  }
}

module.exports = { Exchange, failRequest, kExchange };
