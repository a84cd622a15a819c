// Writes out a message's head, and with it settles how the body is framed and whether the connection lasts.
const { codedError, invalidArgValue } = require('internal/errors');
const { mentions, validateHeaderName, validateHeaderValue } = require('internal/http/fields');
const { kFields, kUniqueHeaders } = require('internal/http/outgoing-headers');

let dateSecond = 0;
let dateLine = '';

function currentDateLine() {
  const now = Date.now();
  const second = Math.floor(now / 1000);
  if (second !== dateSecond) {
    dateSecond = second;
    dateLine = `Date: ${new Date(now).toUTCString()}\r\n`;
  }
  return dateLine;
}

/** Calls `visit(name, value)` for an object, a list of pairs, or a list of names and values in turn. */
function forEachHeader(headers, visit) {
  if (!Array.isArray(headers)) {
    for (const name of Object.keys(headers)) visit(name, headers[name]);
  } else if (Array.isArray(headers[0])) {
    for (const [name, value] of headers) visit(name, value);
  } else {
    if (headers.length % 2 !== 0) throw invalidArgValue('headers', headers);
    for (let i = 0; i < headers.length; i += 2) visit(headers[i], headers[i + 1]);
  }
}

class Head {
  hasConnection = false;
  hasDate = false;
  hasExpect = false;
  hasFraming = false;
  hasLength = false;
  hasTrailer = false;

  constructor(message, startLine, headers) {
    this.message = message;
    this.text = startLine;
    if (headers && headers === message[kFields]) {
      headers.forEach((field, key) => this.#addField(key, field[0], field[1], false));
    } else if (headers) {
      forEachHeader(headers, (name, value) => {
        validateHeaderName(name);
        this.#addField(name.toLowerCase(), name, value, true);
      });
    }
    if (message.sendDate && !this.hasDate) this.text += currentDateLine();
    if (message.chunkedEncoding && (message.statusCode === 204 || message.statusCode === 304)) {
      // A proxy might wait for the last chunk, which these may not have.
      message.chunkedEncoding = false;
      message.shouldKeepAlive = false;
    }
    if (message._removedConnection) message._last = !message.shouldKeepAlive;
    else if (!this.hasConnection) this.#addConnection();
    if (!this.hasFraming) this.#addFraming();
    if (this.hasTrailer && !message.chunkedEncoding) {
      throw codedError(Error, 'ERR_HTTP_TRAILER_INVALID', 'Trailers are invalid with this transfer encoding');
    }
    this.text += '\r\n';
  }

  #addField(key, name, value, unchecked) {
    if (!Array.isArray(value)) {
      this.#addLine(key, name, value, unchecked);
    } else if ((key === 'cookie' && value.length > 1) || this.message[kUniqueHeaders]?.has(key)) {
      this.#addLine(key, name, value.join('; '), true);
    } else {
      // An array can have changed since it was checked.
      for (const item of value) this.#addLine(key, name, item, true);
    }
  }

  #addLine(key, name, value, unchecked) {
    const { message } = this;
    if (unchecked) validateHeaderValue(name, value);
    this.text += `${name}: ${value}\r\n`;
    switch (key) {
      case 'content-length':
        this.hasFraming = this.hasLength = true;
        message._removedContLen = false;
        message._contentLength = Number(value);
        break;
      case 'transfer-encoding':
        this.hasFraming = true;
        message._removedTE = false;
        message.chunkedEncoding ||= mentions(value, 'chunked');
        break;
      case 'connection':
        this.hasConnection = true;
        message._removedConnection = false;
        if (mentions(value, 'close')) message._last = true;
        else message.shouldKeepAlive = true;
        break;
      case 'keep-alive':
        message._defaultKeepAlive = false;
        break;
      case 'date':
        this.hasDate = true;
        break;
      case 'expect':
        this.hasExpect = true;
        break;
      case 'trailer':
        this.hasTrailer = true;
        break;
    }
  }

  #addConnection() {
    const { message } = this;
    const peerCanFindEnd = this.hasLength || message.useChunkedEncodingByDefault || message.agent;
    const lasts = message.shouldKeepAlive && peerCanFindEnd;
    if (!lasts) message._last = true;
    if (!lasts || message.maxRequestsOnConnectionReached) {
      this.text += 'Connection: close\r\n';
      return;
    }
    this.text += 'Connection: keep-alive\r\n';
    if (message._keepAliveTimeout && message._defaultKeepAlive) {
      const most = message._maxRequestsPerSocket > 0 ? `, max=${message._maxRequestsPerSocket}` : '';
      this.text += `Keep-Alive: timeout=${Math.floor(message._keepAliveTimeout / 1000)}${most}\r\n`;
    }
  }

  #addFraming() {
    const { message } = this;
    const lengthKnown = typeof message._contentLength === 'number' && !message._removedContLen && !this.hasTrailer;
    if (!message._hasBody) {
      message.chunkedEncoding = false;
    } else if (!message.useChunkedEncodingByDefault || (!lengthKnown && message._removedTE)) {
      message._last = true; // Only the end of the connection can mark the end of the body.
    } else if (lengthKnown) {
      this.text += `Content-Length: ${message._contentLength}\r\n`;
    } else {
      this.text += 'Transfer-Encoding: chunked\r\n';
      message.chunkedEncoding = true;
    }
  }
}

module.exports = { Head, forEachHeader };
