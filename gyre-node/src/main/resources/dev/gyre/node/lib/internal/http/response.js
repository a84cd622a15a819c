// http.ServerResponse.
const { codedError, invalidArgValue } = require('internal/errors');
const { validateObject } = require('internal/validators');
const { headersSent } = require('internal/http/errors');
const { mentions, validateHeaderName, validateHeaderValue, validateText } = require('internal/http/fields');
const { forEachHeader } = require('internal/http/head');
const { inherit } = require('internal/http/members');
const { channels } = require('internal/http/observers');
const { OutgoingMessage, closeMessage } = require('internal/http/outgoing');
const { kFields } = require('internal/http/outgoing-headers');
const STATUS_CODES = require('internal/http/status-codes');

const LINK = /^<[^>\r\n]*>(\s*;\s*[^;"\s]+(=("[^;"\s]*"|[^;"\s]*))?)*$/;

function ServerResponse(req, options) {
  OutgoingMessage.call(this, options);
  this.req = req;
  this.sendDate = true;
  this._sent100 = false;
  this._expect_continue = false;
  if (req.method === 'HEAD') this._hasBody = false;
  if (req.httpVersionMajor < 1 || req.httpVersionMinor < 1) {
    this.useChunkedEncodingByDefault = mentions(req.headers.te, 'chunked');
    this.shouldKeepAlive = false;
  }
  if (channels.responseCreated.hasSubscribers) channels.responseCreated.publish({ request: req, response: this });
}

function closeWithSocket() {
  if (this._httpMessage) closeMessage(this._httpMessage);
}

/** What writeHead() is given replaces what was set before. A list may give one name several times. */
function mergeHeaders(response, headers) {
  if (Array.isArray(headers)) {
    forEachHeader(headers, (name) => name && response.removeHeader(name));
    forEachHeader(headers, (name, value) => name && response.appendHeader(name, value));
  } else if (headers) {
    forEachHeader(headers, (name, value) => name && response.setHeader(name, value));
  }
}

function linkHeader(given) {
  const links = Array.isArray(given) ? given : [given];
  if (links.every((link) => typeof link === 'string' && LINK.test(link))) return links.join(', ');
  const reason = 'must be an array or string of format "</styles.css>; rel=preload; as=style"';
  throw invalidArgValue('hints', given, reason);
}

inherit(ServerResponse, OutgoingMessage, {
  statusCode: 200,
  statusMessage: undefined,

  assignSocket(socket) {
    if (socket._httpMessage) {
      throw codedError(Error, 'ERR_HTTP_SOCKET_ASSIGNED', 'ServerResponse has an already assigned socket');
    }
    socket._httpMessage = this;
    socket.on('close', closeWithSocket);
    this.socket = socket;
    this.emit('socket', socket);
    this._flush();
  },

  detachSocket(socket) {
    socket.removeListener('close', closeWithSocket);
    socket._httpMessage = null;
    this.socket = null;
  },

  writeContinue(callback) {
    this._writeRaw('HTTP/1.1 100 Continue\r\n\r\n', 'latin1', callback);
    this._sent100 = true;
  },

  writeProcessing(callback) {
    this._writeRaw('HTTP/1.1 102 Processing\r\n\r\n', 'latin1', callback);
  },

  writeEarlyHints(hints, callback) {
    validateObject(hints, 'hints');
    const { link, ...others } = hints;
    const links = linkHeader(link ?? []);
    if (links === '') return;
    let head = 'HTTP/1.1 103 Early Hints\r\n';
    for (const [name, value] of [['Link', links], ...Object.entries(others)]) {
      validateHeaderName(name);
      validateHeaderValue(name, value);
      head += `${name}: ${value}\r\n`;
    }
    this._writeRaw(`${head}\r\n`, 'latin1', callback);
  },

  writeHead(status, reason, headers) {
    if (this._header) throw headersSent('write');
    const code = status | 0;
    if (code < 100 || code > 999) {
      const shown = typeof status === 'object' ? require('util').inspect(status) : status;
      throw codedError(RangeError, 'ERR_HTTP_INVALID_STATUS_CODE', `Invalid status code: ${shown}`);
    }
    if (typeof reason === 'string') {
      this.statusMessage = reason;
    } else {
      this.statusMessage ||= STATUS_CODES[code] || 'unknown';
      headers ??= reason;
    }
    this.statusCode = code;
    if (this[kFields]) mergeHeaders(this, headers);
    if (this.statusMessage !== 'OK') validateText(this.statusMessage, 'statusMessage');
    if (code < 200 || code === 204 || code === 304) this._hasBody = false;
    // The client may or may not send the body that it was not asked for.
    if (this._expect_continue && !this._sent100) this.shouldKeepAlive = false;
    this._storeHeader(`HTTP/1.1 ${code} ${this.statusMessage}\r\n`, this[kFields] ?? headers);
    return this;
  },

  _implicitHeader() {
    this.writeHead(this.statusCode);
  },
});
ServerResponse.prototype.writeHeader = ServerResponse.prototype.writeHead;

module.exports = { ServerResponse };
