// write() and end() of an OutgoingMessage: checking, counting and framing the body.
const { Buffer } = require('buffer');
const { Socket } = require('net');
const { codedError, invalidArgType } = require('internal/errors');

const kBody = Symbol('kBody');

const CRLF = '\r\n';

class BodyState {
  needsDrain = false;
  /** Counted only under `strictContentLength`. */
  bytesWritten = 0;

  constructor(refusesForbiddenBody) {
    this.refusesForbiddenBody = refusesForbiddenBody;
  }
}

const isBytes = (value) => ArrayBuffer.isView(value) && value[Symbol.toStringTag] === 'Uint8Array';
const sizeOf = (chunk, encoding) => (typeof chunk === 'string' ? Buffer.byteLength(chunk, encoding) : chunk.byteLength);
const writeAfterEnd = () => codedError(Error, 'ERR_STREAM_WRITE_AFTER_END', 'write after end');
const lastChunk = (message) => `0\r\n${message._trailer}\r\n`;

function validateChunk(chunk) {
  if (typeof chunk === 'string' || isBytes(chunk)) return;
  if (chunk === null) throw codedError(TypeError, 'ERR_STREAM_NULL_VALUES', 'May not write null values to stream');
  throw invalidArgType('chunk', ['string', 'Buffer', 'Uint8Array'], chunk);
}

function failLater(message, error, callback) {
  const silent = message.destroyed;
  process.nextTick(() => {
    if (typeof callback === 'function') callback(error);
    if (!silent && !message.destroyed) message.emit('error', error);
  });
}

function checkLength(message, size, isLast) {
  const total = message[kBody].bytesWritten + size;
  const declared = message._contentLength ?? message.getHeader('content-length');
  const applies = message._hasBody && !message.chunkedEncoding && !message.hasHeader('transfer-encoding');
  if (applies && declared != null && !message._removedContLen && (isLast ? total !== +declared : total > declared)) {
    const text =
      `Response body's content-length of ${total} byte(s) does not match ` +
      `the content-length of ${declared} byte(s) set in header`;
    throw codedError(Error, 'ERR_HTTP_CONTENT_LENGTH_MISMATCH', text);
  }
  message[kBody].bytesWritten = total;
}

/** Makes sure of the head, and returns whether `chunk` may follow it. */
function admit(message, chunk, encoding, isLast) {
  if (message.strictContentLength) checkLength(message, sizeOf(chunk, encoding), isLast);
  if (!message._header) {
    if (isLast) message._contentLength = sizeOf(chunk, encoding);
    message._implicitHeader();
  }
  if (!message._hasBody && message[kBody].refusesForbiddenBody && !(isLast && chunk === '')) {
    const text = 'Adding content for this request method or response status is not allowed.';
    throw codedError(Error, 'ERR_HTTP_BODY_NOT_ALLOWED', text);
  }
  return message._hasBody;
}

function sendChunk(message, chunk, encoding, callback) {
  // A chunk of size 0 would end the body, and a string in hex or base64 can decode to nothing.
  const size = message.chunkedEncoding ? sizeOf(chunk, encoding) : 0;
  if (size === 0) return message._send(chunk, encoding, callback);
  message._send(size.toString(16), 'latin1', null);
  message._send(CRLF, 'latin1', null);
  message._send(chunk, encoding, null);
  return message._send(CRLF, 'latin1', callback);
}

/**
 * The usual response is a string given to end(), and it is much cheaper as one write. Other streams, and patched
 * sockets, get the pieces as Node cuts them, since mocks count and compare those.
 */
function takesOneWrite(message, chunk, encoding) {
  const { socket } = message;
  const plainText = typeof chunk === 'string' && (!encoding || encoding === 'utf8') && message._trailer === '';
  return plainText && socket instanceof Socket && socket.write === Socket.prototype.write;
}

function sendRest(message, chunk, encoding, done) {
  const chunked = message._hasBody && message.chunkedEncoding;
  if (chunk === '') {
    message._send(chunked ? lastChunk(message) : '', 'latin1', done);
  } else if (takesOneWrite(message, chunk, encoding)) {
    const text = chunked ? `${Buffer.byteLength(chunk).toString(16)}\r\n${chunk}\r\n${lastChunk(message)}` : chunk;
    message._send(text, 'utf8', done);
  } else {
    const { socket } = message;
    socket?.cork();
    sendChunk(message, chunk, encoding, null);
    message._send(chunked ? lastChunk(message) : '', 'latin1', done);
    socket?.uncork();
  }
}

function endAgain(message, chunk, callback) {
  if (chunk) {
    failLater(message, writeAfterEnd(), callback);
  } else if (typeof callback !== 'function') {
    return;
  } else if (message.writableFinished) {
    callback(codedError(Error, 'ERR_STREAM_ALREADY_FINISHED', 'Cannot call end after a stream was finished'));
  } else {
    message.on('finish', callback);
  }
}

const uncork = (socket) => socket.uncork();

const bodyMethods = {
  write(chunk, encoding, callback) {
    if (typeof encoding === 'function') [encoding, callback] = [null, encoding];
    if (typeof callback !== 'function') callback = null;
    validateChunk(chunk);
    if (this.finished || this.destroyed) {
      const error = this.finished
        ? writeAfterEnd()
        : codedError(Error, 'ERR_STREAM_DESTROYED', 'Cannot call write after a stream was destroyed');
      failLater(this, error, callback);
      this[kBody].needsDrain = true;
      return false;
    }
    if (!admit(this, chunk, encoding, false)) {
      if (callback) process.nextTick(callback);
      return true;
    }
    const { socket } = this;
    // The writes of one tick leave in one packet.
    if (socket && !socket.writableCorked) {
      socket.cork();
      process.nextTick(uncork, socket);
    }
    const hasRoom = sendChunk(this, chunk, encoding, callback);
    if (!hasRoom) this[kBody].needsDrain = true;
    return hasRoom;
  },

  end(chunk, encoding, callback) {
    if (typeof chunk === 'function') [chunk, encoding, callback] = [null, null, chunk];
    else if (typeof encoding === 'function') [encoding, callback] = [null, encoding];
    if (this.finished) {
      endAgain(this, chunk, callback);
      return this;
    }
    if (chunk) validateChunk(chunk);
    const admitted = !(chunk && this.destroyed) && admit(this, chunk || '', encoding, true);
    if (typeof callback === 'function') this.once('finish', callback);
    sendRest(this, (admitted && chunk) || '', encoding, () => {
      if (!this.socket?._hadError) this.emit('finish');
    });
    const { socket } = this;
    while (this.writableCorked > 0) this.uncork();
    for (let corks = socket?.writableCorked; corks > 0; corks--) socket.uncork();
    this.finished = true;
    if (this.outputData.length === 0 && socket?._httpMessage === this) this._finish();
    return this;
  },
};

module.exports = { BodyState, bodyMethods, kBody };
