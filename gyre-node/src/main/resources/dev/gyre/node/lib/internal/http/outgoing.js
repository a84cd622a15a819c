// http.OutgoingMessage: its state, and the queue that holds its bytes until it has a socket to itself.
// The underscored names are Node's; proxies, mocks and stream.finished() use them.
const { captureRejectionSymbol } = require('events');
const { Stream, getDefaultHighWaterMark } = require('stream');
const { codedError } = require('internal/errors');
const { Head } = require('internal/http/head');
const { defineMembers, inherit } = require('internal/http/members');
const { bodyMethods, kBody, BodyState } = require('internal/http/outgoing-body');
const { headerMethods, kFields } = require('internal/http/outgoing-headers');

const kSocket = Symbol('kSocket');
const kCorks = Symbol('kCorks');
const kErrored = Symbol('kErrored');
const kHighWaterMark = Symbol('kHighWaterMark');

const NOT_ASCII = /[\x80-\uffff]/;

function ignore() {}

function OutgoingMessage(options) {
  Stream.call(this);
  this.outputData = [];
  this.outputSize = 0;
  this.writable = true;
  this.destroyed = false;
  this._last = false;
  this.chunkedEncoding = false;
  this.shouldKeepAlive = true;
  this.maxRequestsOnConnectionReached = false;
  this._defaultKeepAlive = true;
  this.useChunkedEncodingByDefault = true;
  this.sendDate = false;
  this._removedConnection = false;
  this._removedContLen = false;
  this._removedTE = false;
  this.strictContentLength = false;
  this._contentLength = null;
  this._hasBody = true;
  this._trailer = '';
  this.finished = false;
  this._headerSent = false;
  this._closed = false;
  this._header = null;
  this._keepAliveTimeout = 0;
  this._onPendingData = ignore;
  this[kSocket] = null;
  this[kCorks] = 0;
  this[kErrored] = null;
  this[kFields] = null;
  this[kHighWaterMark] = options?.highWaterMark ?? getDefaultHighWaterMark();
  this[kBody] = new BodyState(Boolean(options?.rejectNonStandardBodyWrites));
}

function enqueue(message, data, encoding, callback) {
  message.outputData.push({ data, encoding, callback });
  message.outputSize += data.length;
  message._onPendingData(data.length);
}

/** The head is Latin-1, so it can share a string with text in another encoding only if it is ASCII. */
function canJoin(head, data, encoding) {
  if (typeof data !== 'string') return false;
  return encoding === 'latin1' || ((!encoding || encoding === 'utf8') && !NOT_ASCII.test(head));
}

/** Emits 'close', once. */
function closeMessage(message) {
  if (message._closed) return;
  message.destroyed = true;
  message._closed = true;
  message.emit('close');
}

/** Emits 'drain' if a write was told to wait for it. */
function releaseWriter(message) {
  if (!message[kBody].needsDrain || message.finished) return;
  message[kBody].needsDrain = false;
  message.emit('drain');
}

inherit(OutgoingMessage, Stream, {
  get socket() {
    return this[kSocket];
  },
  set socket(socket) {
    for (let i = 0; i < this[kCorks]; i++) {
      socket?.cork();
      this[kSocket]?.uncork();
    }
    this[kSocket] = socket;
  },

  get connection() {
    return this[kSocket];
  },
  set connection(socket) {
    this.socket = socket;
  },

  get errored() {
    return this[kErrored];
  },

  get closed() {
    return this._closed;
  },

  get writableEnded() {
    return this.finished;
  },

  get writableFinished() {
    return this.finished && this.outputSize === 0 && !this[kSocket]?.writableLength;
  },

  get writableObjectMode() {
    return false;
  },

  get writableLength() {
    return this.outputSize + (this[kSocket]?.writableLength ?? 0);
  },

  get writableHighWaterMark() {
    return this[kSocket] ? this[kSocket].writableHighWaterMark : this[kHighWaterMark];
  },

  get writableCorked() {
    return this[kCorks];
  },

  get writableNeedDrain() {
    return !this.destroyed && !this.finished && this[kBody].needsDrain;
  },

  cork() {
    this[kCorks]++;
    this[kSocket]?.cork();
  },

  uncork() {
    if (this[kCorks] === 0) return;
    this[kCorks]--;
    this[kSocket]?.uncork();
  },

  setTimeout(milliseconds, callback) {
    if (callback) this.on('timeout', callback);
    if (this[kSocket]) this[kSocket].setTimeout(milliseconds);
    else this.once('socket', (socket) => socket.setTimeout(milliseconds));
    return this;
  },

  destroy(error) {
    if (this.destroyed) return this;
    this.destroyed = true;
    this[kErrored] = error;
    if (this[kSocket]) this[kSocket].destroy(error);
    else this.once('socket', (socket) => socket.destroy(error));
    return this;
  },

  flushHeaders() {
    if (!this._header) this._implicitHeader();
    this._send('', 'latin1');
  },

  pipe() {
    this.emit('error', codedError(Error, 'ERR_STREAM_CANNOT_PIPE', 'Cannot pipe, not readable'));
  },

  [captureRejectionSymbol](error) {
    this.destroy(error);
  },

  _implicitHeader() {
    throw codedError(Error, 'ERR_METHOD_NOT_IMPLEMENTED', 'The _implicitHeader() method is not implemented');
  },

  _storeHeader(startLine, headers) {
    const head = new Head(this, startLine, headers);
    this._header = head.text;
    this._headerSent = false;
    // The body waits for the answer to this head.
    if (head.hasExpect) this._send('', 'latin1');
  },

  /** Sends bytes of the body; the head leaves with the first of them. */
  _send(data, encoding, callback) {
    if (this._headerSent || !this._header) return this._writeRaw(data, encoding, callback);
    this._headerSent = true;
    if (canJoin(this._header, data, encoding)) return this._writeRaw(this._header + data, encoding, callback);
    enqueue(this, this._header, 'latin1', null);
    return this._writeRaw(data, encoding, callback);
  },

  _writeRaw(data, encoding, callback) {
    const socket = this[kSocket];
    if (socket?.destroyed) return false;
    if (typeof encoding === 'function') [encoding, callback] = [null, encoding];
    if (socket?._httpMessage === this && socket.writable) {
      this._flushOutput(socket);
      return socket.write(data, encoding, callback);
    }
    enqueue(this, data, encoding, callback);
    return this.outputSize < this[kHighWaterMark];
  },

  /** Hands the queue to the socket. Returns what its last write did, or undefined if there was none. */
  _flushOutput(socket) {
    const queue = this.outputData;
    if (queue.length === 0) return undefined;
    const size = this.outputSize;
    this.outputData = [];
    this.outputSize = 0;
    let hasRoom;
    socket.cork();
    for (const { data, encoding, callback } of queue) hasRoom = socket.write(data, encoding, callback);
    socket.uncork();
    this._onPendingData(-size);
    return hasRoom;
  },

  /** The socket has become this message's. */
  _flush() {
    const socket = this[kSocket];
    if (!socket?.writable) return;
    const hasRoom = this._flushOutput(socket);
    if (this.finished) this._finish();
    else if (hasRoom) releaseWriter(this);
  },

  /** The socket has been given every byte. */
  _finish() {
    this.emit('prefinish');
  },
});
defineMembers(OutgoingMessage.prototype, headerMethods);
defineMembers(OutgoingMessage.prototype, bodyMethods);

module.exports = { OutgoingMessage, closeMessage, kErrored, kHighWaterMark, releaseWriter };
