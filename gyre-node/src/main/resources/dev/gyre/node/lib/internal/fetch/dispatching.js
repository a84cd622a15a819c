// Sends one request of fetch() through a dispatcher of npm's undici, such as a ProxyAgent or a MockAgent.
const { Readable } = require('stream');
const { Download, decodersFor } = require('internal/fetch/download');
const { BODILESS_STATUSES } = require('internal/fetch/response');
const { checkPort, headersFor, listOf, partsOf } = require('internal/fetch/transport');

const DISPATCHERS_OWN = ['host', 'connection', 'transfer-encoding'];

/** A mock matches on the text of a body, which it cannot read from a stream. */
async function bodyFor({ body, dispatcher }) {
  if (body === null) return null;
  if (!dispatcher.isMockActive || body.parts === null) {
    const chunks = body.take();
    return { [Symbol.asyncIterator]: () => chunks };
  }
  const bytes = require('buffer').Buffer.from(await body.read());
  return require('buffer').isUtf8(bytes) ? bytes.toString() : bytes;
}

/** What the dispatcher reports to. */
class Exchange {
  #request;
  #head;
  #incoming = null;
  #abort = null;
  #failure = null;
  #download = null;
  #onAbort = () => this.#fail(this.#request.abortReason(), this.#request.abortReason());

  constructor(request, head) {
    this.#request = request;
    this.#head = head;
    request.signal?.addEventListener('abort', this.#onAbort);
  }

  #stopWatching() {
    this.#request.signal?.removeEventListener('abort', this.#onAbort);
  }

  #fail(reason, bodyReason = new TypeError('terminated', { cause: reason })) {
    if (this.#failure) return;
    this.#failure = { reason };
    this.#stopWatching();
    this.#head?.reject(reason);
    this.#download?.fail(bodyReason);
    this.#hangUp(reason);
  }

  #hangUp(reason) {
    const abort = this.#abort;
    this.#abort = null;
    abort?.(reason);
  }

  onConnect(abort) {
    if (this.#failure) abort(this.#failure.reason);
    else this.#abort = abort;
  }

  onHeaders(statusCode, rawHeaders, resume, statusMessage) {
    if (statusCode < 200) return true;
    const headers = listOf(rawHeaders.map((part) => part.toString('latin1')));
    const hasBody = this.#request.method !== 'HEAD' && !BODILESS_STATUSES.includes(statusCode);
    const decoders = hasBody ? decodersFor(headers.get('content-encoding')) : [];
    this.#incoming = new Readable({ read: () => resume() }).on('close', () => this.#hangUp());
    this.#download = new Download(this.#incoming, decoders, () => this.#stopWatching());
    this.#head.resolve(partsOf({ statusCode, statusMessage }, headers, hasBody ? this.#download : null));
    // Through it the connection would hold the body, and keep that from being collected.
    this.#head = null;
    return true;
  }

  onData(chunk) {
    return this.#incoming.push(chunk);
  }

  onComplete() {
    this.#abort = null;
    this.#incoming.push(null);
  }

  onError(error) {
    this.#abort = null;
    this.#fail(error);
  }
}

async function send(request) {
  const { url, method, dispatcher, signal } = request;
  checkPort(url);
  const headers = Object.fromEntries(headersFor(request).filter(([name]) => !DISPATCHERS_OWN.includes(name)));
  const body = await bodyFor(request);
  if (signal?.aborted) throw request.abortReason();
  const head = Promise.withResolvers();
  const options = { origin: url.origin, path: url.pathname + url.search, method, headers, body };
  dispatcher.dispatch(options, new Exchange(request, head));
  return head.promise;
}

module.exports = { send };
