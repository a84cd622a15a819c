// The global WebSocket.
const { Buffer, isUtf8 } = require('buffer');
const { DOMException } = require('internal/dom-exception');
const { notSupported } = require('internal/errors');
const { Event, EventTarget, defineEventHandler, dispatchTrusted } = require('internal/event-target');
const { hasTag, isBlob, isObject, requireArguments } = require('internal/fetch/conversions');
const { isToken } = require('internal/http/fields');
const { asWebInterface } = require('internal/web-interface');
const { CloseEvent, ErrorEvent } = require('internal/websocket/events');
const { FrameReader, Violation, encodeFrame, opcodes } = require('internal/websocket/frames');

const states = { CONNECTING: 0, OPEN: 1, CLOSING: 2, CLOSED: 3 };
const NO_CODE_GIVEN = 1005;
const NO_CLOSE_FRAME = 1006;
const LONGEST_REASON_BYTES = 123;

const isApplicationCode = (code) => code >= 3000 && code <= 4999;
const isProtocolCode = (code) => (code >= 1000 && code <= 1003) || (code >= 1007 && code <= 1014);

function toSocketUrl(text) {
  const url = require('url').URL.parse(text);
  if (url === null) throw new DOMException('TypeError: Invalid URL', 'SyntaxError');
  url.protocol = url.protocol.replace(/^http/, 'ws');
  if (url.protocol !== 'ws:' && url.protocol !== 'wss:')
    throw new DOMException('expected a ws: or wss: url', 'SyntaxError');
  if (url.href.includes('#')) throw new DOMException('hash', 'SyntaxError');
  return url;
}

function toProtocols(given) {
  const protocols = isObject(given) ? Array.from(given, String) : [`${given}`];
  if (protocols.every(isToken) && new Set(protocols.map((name) => name.toLowerCase())).size === protocols.length) {
    return protocols;
  }
  throw new DOMException('Invalid Sec-WebSocket-Protocol value', 'SyntaxError');
}

function toMessage(data) {
  if (isBlob(data)) return [opcodes.BINARY, Buffer.concat(require('internal/blob').partsOf(data))];
  if (hasTag(data, 'ArrayBuffer')) return [opcodes.BINARY, new Uint8Array(data)];
  if (ArrayBuffer.isView(data)) return [opcodes.BINARY, new Uint8Array(data.buffer, data.byteOffset, data.byteLength)];
  return [opcodes.TEXT, Buffer.from(`${data}`)];
}

function toText(bytes) {
  if (!isUtf8(bytes)) throw new Violation('Received invalid UTF-8 in text frame.', 1007);
  return bytes.toString();
}

function closePayload(code, reason = '') {
  if (code === undefined && reason === '') return Buffer.alloc(0);
  const payload = Buffer.from(`..${reason}`);
  payload.writeUInt16BE(code ?? 1000);
  return payload;
}

class WebSocket extends EventTarget {
  #url;
  #state = states.CONNECTING;
  #protocol = '';
  #binaryType = 'blob';
  #bufferedAmount = 0;
  #handshake;
  #socket = null;
  #frames = new FrameReader();
  /** The code and the reason of the server's close frame. */
  #farewell = null;
  #failure = null;

  constructor(url, options = []) {
    super();
    requireArguments(arguments.length, 1, 'WebSocket constructor');
    const init = isObject(options) && !(Symbol.iterator in options) ? options : { protocols: options };
    if (init.dispatcher) throw notSupported('The dispatcher option of WebSocket');
    if (require('internal/fetch/dispatcher').globalDispatcher())
      throw notSupported("A WebSocket under undici's setGlobalDispatcher()");
    this.#url = toSocketUrl(`${url}`);
    this.#handshake = require('internal/websocket/handshake').shakeHands(
      this.#url,
      toProtocols(init.protocols ?? []),
      init.headers ?? undefined,
      (socket, head, protocol) => this.#open(socket, head, protocol),
      (error) => this.#closed(error),
    );
  }

  get url() {
    return this.#url.href;
  }

  get readyState() {
    return this.#state;
  }

  get protocol() {
    return this.#protocol;
  }

  get extensions() {
    return '';
  }

  get bufferedAmount() {
    return this.#bufferedAmount;
  }

  get binaryType() {
    return this.#binaryType;
  }

  set binaryType(type) {
    this.#binaryType = type === 'arraybuffer' ? type : 'blob';
  }

  send(data) {
    requireArguments(arguments.length, 1, 'WebSocket.send');
    if (this.#state === states.CONNECTING) throw new DOMException('Sent before connected.', 'InvalidStateError');
    if (this.#state !== states.OPEN) return;
    const [opcode, payload] = toMessage(data);
    const { length } = payload;
    this.#bufferedAmount += length;
    this.#socket.write(encodeFrame(opcode, payload), () => (this.#bufferedAmount -= length));
  }

  close(code = undefined, reason = undefined) {
    if (code !== undefined && Number(code) !== 1000 && !isApplicationCode(code)) {
      throw new DOMException('invalid code', 'InvalidAccessError');
    }
    const size = Buffer.byteLength(`${reason ?? ''}`);
    if (size > LONGEST_REASON_BYTES) {
      throw new DOMException(`Reason must be less than 123 bytes; received ${size}`, 'SyntaxError');
    }
    if (this.#state !== states.CONNECTING) return this.#sendClose(closePayload(code, reason));
    this.#state = states.CLOSING;
    this.#handshake.destroy(new Error('Connection was closed before it was established.'));
  }

  #open(socket, head, protocol) {
    this.#socket = socket;
    this.#protocol = protocol;
    this.#state = states.OPEN;
    if (head.length > 0) socket.unshift(head);
    socket.on('data', (chunk) => this.#receive(chunk));
    socket.on('error', (error) => (this.#failure ??= error));
    socket.on('close', () => this.#closed(this.#failure));
    dispatchTrusted(this, new Event('open'));
  }

  #receive(chunk) {
    if (this.#failure || this.#farewell) return;
    try {
      for (const [opcode, payload] of this.#frames.read(chunk)) {
        if (opcode === opcodes.CLOSE) return this.#onCloseFrame(payload);
        if (this.#state !== states.OPEN || opcode === opcodes.PONG) continue;
        if (opcode === opcodes.PING) this.#socket.write(encodeFrame(opcodes.PONG, payload));
        else this.#deliver(opcode, payload);
      }
    } catch (error) {
      if (!(error instanceof Violation)) throw error;
      this.#failure = error;
      this.#sendClose(closePayload(error.closeCode));
      this.#socket.destroySoon();
    }
  }

  #deliver(opcode, payload) {
    let data;
    if (opcode === opcodes.TEXT) data = toText(payload);
    else if (this.#binaryType === 'blob') data = new (require('buffer').Blob)([payload]);
    else data = new Uint8Array(payload).buffer;
    const { MessageEvent } = require('internal/messaging');
    dispatchTrusted(this, new MessageEvent('message', { data, origin: this.#url.origin }));
  }

  #onCloseFrame(payload) {
    const code = payload.length < 2 ? NO_CODE_GIVEN : payload.readUInt16BE();
    if (payload.length > 0 && !isProtocolCode(code) && !isApplicationCode(code))
      throw new Violation('Invalid status code');
    this.#farewell = { code, reason: toText(payload.subarray(2)) };
    this.#sendClose(payload.subarray(0, 2));
    this.#socket.end();
  }

  #sendClose(payload) {
    if (this.#state !== states.OPEN) return;
    this.#state = states.CLOSING;
    this.#socket.write(encodeFrame(opcodes.CLOSE, payload));
  }

  #closed(cause) {
    if (this.#state === states.CLOSED) return;
    this.#state = states.CLOSED;
    const wasClean = this.#farewell !== null;
    if (!wasClean) {
      const error = new TypeError(cause?.message ?? 'The connection ended without a close frame.', { cause });
      dispatchTrusted(this, new ErrorEvent('error', { error }));
    }
    dispatchTrusted(this, new CloseEvent('close', { wasClean, code: NO_CLOSE_FRAME, ...this.#farewell }));
  }
}
asWebInterface(WebSocket);
for (const type of ['open', 'message', 'error', 'close']) defineEventHandler(WebSocket.prototype, type);
for (const [name, value] of Object.entries(states)) {
  for (const holder of [WebSocket, WebSocket.prototype])
    Object.defineProperty(holder, name, { value, enumerable: true });
}

module.exports = { WebSocket };
