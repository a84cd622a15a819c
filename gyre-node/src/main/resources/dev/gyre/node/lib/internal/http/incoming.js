// http.IncomingMessage: a request that a server reads, or a response that a client reads.
const { Readable } = require('stream');
const { inherit } = require('internal/http/members');

const kViews = Symbol('kViews');

/** Headers that hold one value. Node keeps the first of them unless told to join duplicates. */
const SINGLE_VALUED = new Set(
  `age authorization content-length content-type etag expires from host if-modified-since if-unmodified-since
  last-modified location max-forwards proxy-authorization referer retry-after server user-agent`.split(/\s+/),
);

/** What is worked out from the raw fields, each when it is first asked for. */
class Views {
  headerCount = 0;
  trailerCount = 0;
  headers = null;
  headersDistinct = null;
  trailers = null;
  trailersDistinct = null;
  signal = null;
}

function readStart(socket) {
  // `_paused` is the server holding back a client that does not read its responses.
  if (socket && !socket._paused && socket.readable) socket.resume();
}

function readStop(socket) {
  socket?.pause();
}

function IncomingMessage(socket) {
  Readable.call(this, socket ? { highWaterMark: socket.readableHighWaterMark } : undefined);
  // Nothing is read ahead until somebody asks, so that `_consuming` tells whether anybody did.
  this._readableState.readingMore = true;
  this.socket = socket;
  this.httpVersionMajor = null;
  this.httpVersionMinor = null;
  this.httpVersion = null;
  this.complete = false;
  this.rawHeaders = [];
  this.rawTrailers = [];
  this.joinDuplicateHeaders = false;
  this.aborted = false;
  this.upgrade = null;
  this.url = '';
  this.method = null;
  this.statusCode = null;
  this.statusMessage = null;
  this.client = socket;
  this._consuming = false;
  this._dumped = false;
  this[kViews] = new Views();
}

// Some packages borrow this prototype without calling the constructor.
const viewsOf = (message) => (message[kViews] ??= new Views());

function merged(message, fields, count) {
  const view = {};
  for (let i = 0; i < count; i += 2) message._addHeaderLine(fields[i], fields[i + 1], view);
  return view;
}

function distinct(fields, count) {
  const view = Object.create(null);
  for (let i = 0; i < count; i += 2) (view[fields[i].toLowerCase()] ??= []).push(fields[i + 1]);
  return view;
}

function abortOnClose(message) {
  const controller = new (require('internal/abort').AbortController)();
  if (message.destroyed) controller.abort();
  else message.once('close', () => controller.abort());
  return controller.signal;
}

inherit(IncomingMessage, Readable, {
  get connection() {
    return this.socket;
  },
  set connection(socket) {
    this.socket = socket;
  },

  get headers() {
    const views = viewsOf(this);
    return (views.headers ||= merged(this, this.rawHeaders, views.headerCount));
  },
  set headers(headers) {
    viewsOf(this).headers = headers;
  },

  get headersDistinct() {
    const views = viewsOf(this);
    return (views.headersDistinct ||= distinct(this.rawHeaders, views.headerCount));
  },
  set headersDistinct(headers) {
    viewsOf(this).headersDistinct = headers;
  },

  get trailers() {
    const views = viewsOf(this);
    return (views.trailers ||= merged(this, this.rawTrailers, views.trailerCount));
  },
  set trailers(trailers) {
    viewsOf(this).trailers = trailers;
  },

  get trailersDistinct() {
    const views = viewsOf(this);
    return (views.trailersDistinct ||= distinct(this.rawTrailers, views.trailerCount));
  },
  set trailersDistinct(trailers) {
    viewsOf(this).trailersDistinct = trailers;
  },

  get signal() {
    return (viewsOf(this).signal ??= abortOnClose(this));
  },

  setTimeout(milliseconds, callback) {
    if (callback) this.on('timeout', callback);
    this.socket.setTimeout(milliseconds);
    return this;
  },

  _read() {
    if (!this._consuming) {
      this._consuming = true;
      this._readableState.readingMore = false;
    }
    readStart(this.socket);
  },

  _destroy(error, callback) {
    // Programs older than this error have no listener for it, and must not crash.
    const report = (cause) => process.nextTick(() => callback(this.listenerCount('error') > 0 ? cause : null));
    if (!this.readableEnded || !this.complete) {
      this.aborted = true;
      this.emit('aborted');
    }
    const { socket } = this;
    if (!this.aborted || !socket || socket.destroyed) return report(error);
    socket.destroy(error);
    const stopWatching = require('stream').finished(socket, (cause) => {
      stopWatching();
      report(cause && cause.code !== 'ERR_STREAM_PREMATURE_CLOSE' ? cause : error);
    });
  },

  /** Takes names and values in turn: the headers, or once the message is complete its trailers. */
  _addHeaderLines(fields, count) {
    if (!fields?.length) return;
    const views = viewsOf(this);
    if (this.complete) {
      this.rawTrailers = fields;
      views.trailerCount = count;
    } else {
      this.rawHeaders = fields;
      views.headerCount = count;
    }
    const handedOut = this.complete ? views.trailers : views.headers;
    if (handedOut) Object.assign(handedOut, merged(this, fields, count));
  },

  _addHeaderLine(rawName, value, view) {
    const name = rawName.toLowerCase();
    const earlier = view[name];
    if (name === 'set-cookie') (view[name] ??= []).push(value);
    else if (typeof earlier !== 'string') view[name] = value;
    else if (name === 'cookie') view[name] = `${earlier}; ${value}`;
    else if (this.joinDuplicateHeaders || !SINGLE_VALUED.has(name)) view[name] = `${earlier}, ${value}`;
  },

  /** Throws the body away, so that the connection can go on. */
  _dump() {
    if (this._dumped) return;
    this._dumped = true;
    this.removeAllListeners('data');
    this.resume();
  },

  /** Makes a message that has no body look read and closed, without the events. */
  _dumpAndCloseReadable() {
    this._dumped = true;
    const done = { ended: true, endEmitted: true, destroyed: true, closed: true, closeEmitted: true };
    Object.assign(this._readableState, done);
  },
});

module.exports = { IncomingMessage, readStart, readStop };
