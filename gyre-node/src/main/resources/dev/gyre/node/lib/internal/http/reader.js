// What `socket.parser` is: a parser that turns a socket's bytes into IncomingMessages.
const { Buffer } = require('buffer');
const { IncomingMessage, readStart, readStop } = require('internal/http/incoming');
const { HTTPParser, methods, slots } = require('internal/http/parser');
const { isLenient } = require('internal/http/settings');

const DEFAULT_MAX_HEADERS = 1000;

/** Readers that no socket is using. */
const spareReaders = { list: [], max: 1000 };

class MessageReader extends HTTPParser {
  socket = null;
  /** The latest message whose head has been read. */
  incoming = null;
  /** Takes that message and whether its sender would keep the connection; returns one of the parser's verdicts. */
  onIncoming = null;
  Message = IncomingMessage;
  joinDuplicateHeaders = null;
  maxHeaderPairs = 0;
  messagesBegun = 0;
  readingHead = false;
  readingBody = false;

  #onResult = null;
  #reading = false;
  #backlog = [];

  /**
   * `settings` is a server or a request. `onResult` gets each chunk's outcome, a byte count or an error, and the chunk.
   */
  static open(type, socket, settings, onIncoming, onResult) {
    const reader = spareReaders.list.pop() ?? new MessageReader();
    reader.initialize(type, null, settings.maxHeaderSize, settings.insecureHTTPParser ?? isLenient());
    reader.socket = socket;
    reader.onIncoming = onIncoming;
    reader.Message = IncomingMessage;
    reader.joinDuplicateHeaders = settings.joinDuplicateHeaders;
    reader.limitHeaders(settings.maxHeadersCount);
    reader.messagesBegun = 0;
    reader.#onResult = onResult;
    socket.parser = reader;
    return reader;
  }

  /** Whether bytes have come that belong to no message whose head has been read. */
  get hasMore() {
    return this.readingHead || this.#backlog.length > 0;
  }

  limitHeaders(count) {
    this.maxHeaderPairs = 2 * (typeof count === 'number' ? count : DEFAULT_MAX_HEADERS);
  }

  read(chunk) {
    if (this.socket === null) return;
    // A stream in the same process may deliver its answer while a handler is still writing.
    if (this.#reading) {
      this.#backlog.push(chunk);
      return;
    }
    this.#reading = true;
    try {
      for (let next = chunk; next !== undefined && this.socket !== null; next = this.#backlog.shift()) {
        const bytes = Buffer.isBuffer(next) ? next : Buffer.from(next);
        const result = this.execute(bytes);
        this.#onResult?.(result, bytes);
      }
    } finally {
      this.#reading = false;
      if (this.socket === null) this.#becomeSpare();
    }
  }

  /** Lets go of the socket, and puts back in it what was delivered but not read. */
  release() {
    const { socket } = this;
    if (socket === null) return;
    if (socket.parser === this) socket.parser = null;
    while (this.#backlog.length > 0) socket.unshift(this.#backlog.pop());
    this.socket = this.incoming = this.onIncoming = this.joinDuplicateHeaders = this.#onResult = null;
    this.readingHead = this.readingBody = false;
    this.free();
    if (!this.#reading) this.#becomeSpare();
  }

  #becomeSpare() {
    if (spareReaders.list.length < spareReaders.max) spareReaders.list.push(this);
  }

  [slots.kOnMessageBegin]() {
    this.messagesBegun++;
    this.readingHead = true;
  }

  [slots.kOnHeadersComplete](major, minor, fields, method, url, statusCode, statusMessage, upgrade, keepAlive) {
    this.readingHead = false;
    this.readingBody = true;
    const message = (this.incoming = new this.Message(this.socket));
    message.httpVersionMajor = major;
    message.httpVersionMinor = minor;
    message.httpVersion = major === 1 && minor === 1 ? '1.1' : `${major}.${minor}`;
    message.joinDuplicateHeaders = this.joinDuplicateHeaders;
    message.upgrade = upgrade;
    if (method === undefined) {
      message.statusCode = statusCode;
      message.statusMessage = statusMessage;
    } else {
      message.method = methods[method];
      message.url = url;
    }
    const limit = this.maxHeaderPairs;
    message._addHeaderLines(fields, limit > 0 ? Math.min(limit, fields.length) : fields.length);
    return this.onIncoming(message, keepAlive);
  }

  [slots.kOnBody](chunk) {
    const message = this.incoming;
    if (!message._dumped && !message.push(chunk)) readStop(this.socket);
  }

  [slots.kOnHeaders](trailers) {
    this.incoming.complete = true;
    this.incoming._addHeaderLines(trailers, trailers.length);
  }

  [slots.kOnMessageComplete]() {
    const { incoming, socket } = this;
    this.readingBody = false;
    incoming.complete = true;
    incoming.push(null);
    readStart(socket);
  }
}

module.exports = { MessageReader, spareReaders };
