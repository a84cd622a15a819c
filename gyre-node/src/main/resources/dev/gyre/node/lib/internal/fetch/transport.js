// Sends one request of fetch() with Gyre's HTTP client.
const { poolFor } = require('internal/fetch/agents');
const { Body, checked } = require('internal/fetch/body');
const { Download, decodersFor } = require('internal/fetch/download');
const { HeaderList } = require('internal/fetch/headers');
const { BODILESS_STATUSES } = require('internal/fetch/response');
const { ClientRequest } = require('internal/http/request');

const CONNECT_TIMEOUT_MS = 10_000;
const SILENCE_TIMEOUT_MS = 300_000;

/** The Fetch standard keeps requests away from the ports of other protocols. */
const BAD_PORTS = `1 7 9 11 13 15 17 19 20 21 22 23 25 37 42 43 53 69 77 79 87 95 101 102 103 104 109 110 111 113 115
  117 119 123 135 137 139 143 161 179 389 427 465 512 513 514 515 526 530 531 532 540 548 554 556 563 587 601 636 989
  990 993 995 1719 1720 1723 2049 3659 4045 4190 5060 5061 6000 6566 6665 6666 6667 6668 6669 6679 6697
  10080`.split(/\s+/);

function checkPort({ port }) {
  if (BAD_PORTS.includes(port)) throw new Error('bad port');
}

/** Programs tell these causes apart by the names and codes that Node's fetch gives them. */
const failure = (name, code, message) => Object.assign(new Error(message), { name, code: `UND_ERR_${code}` });
const wrongLength = () =>
  failure(
    'RequestContentLengthMismatchError',
    'REQ_CONTENT_LENGTH_MISMATCH',
    'Request body length does not match content-length header',
  );

function causeOf(error) {
  if (error.code === 'ERR_HTTP_CONTENT_LENGTH_MISMATCH') return wrongLength();
  return error.code === 'ECONNRESET' && !error.syscall ? failure('SocketError', 'SOCKET', 'other side closed') : error;
}

function headersFor(request) {
  const { url, body, method, cache, referrer } = request;
  const headers = request.headers.copy();
  for (const name of ['transfer-encoding', 'keep-alive', 'upgrade', 'expect']) {
    if (headers.has(name)) throw failure('InvalidArgumentError', 'INVALID_ARG', `invalid ${name} header`);
  }
  headers.setDefault('accept', '*/*');
  headers.setDefault('accept-language', '*');
  if (referrer !== '') headers.setDefault('referer', referrer);
  headers.set('sec-fetch-mode', request.mode);
  headers.setDefault('user-agent', 'node');
  const isConditional = headers
    .pairs()
    .some(([name]) => /^if-(match|none-match|range|(un)?modified-since)$/i.test(name));
  if (cache === 'no-store' || cache === 'reload' || (cache === 'default' && isConditional)) {
    headers.setDefault('pragma', 'no-cache');
    headers.setDefault('cache-control', 'no-cache');
  }
  if (cache === 'no-cache') headers.setDefault('cache-control', 'max-age=0');
  const codings =
    url.protocol === 'https:' && binding('zlib.Codec').hasBrotli() ? 'br, gzip, deflate' : 'gzip, deflate';
  headers.setDefault('accept-encoding', headers.has('range') ? 'identity' : codings);

  const size = body === null ? 0 : body.size;
  if (!/^\d+$/.test(headers.get('content-length') ?? '0')) {
    throw failure('InvalidArgumentError', 'INVALID_ARG', 'invalid content-length header');
  }
  if (size === null && !headers.has('content-length')) headers.set('transfer-encoding', 'chunked');
  else if (size > 0 || (size === 0 && /^(POST|PUT|PATCH|QUERY)$/.test(method)))
    headers.setDefault('content-length', `${size}`);
  else if (size === 0) headers.delete('content-length');
  const connection = headers.get('connection') ?? (method === 'HEAD' ? 'close' : 'keep-alive');
  headers.delete('host');
  headers.delete('connection');
  return [['host', url.host], ['connection', connection], ...headers.pairs()];
}

const isConnecting = (socket) => socket.connecting || socket.secureConnecting;

function open(request) {
  const { url, method } = request;
  checkPort(url);
  const outgoing = new ClientRequest({
    agent: poolFor(url.protocol),
    protocol: url.protocol,
    host: url.hostname.replace(/^\[|\]$/g, ''),
    port: url.port,
    path: url.pathname + url.search,
    method,
    headers: headersFor(request),
    setDefaultHeaders: false,
    timeout: CONNECT_TIMEOUT_MS,
  });
  outgoing.strictContentLength = true;
  return outgoing.once('socket', (socket) => {
    const allowSilence = () => outgoing.setTimeout(SILENCE_TIMEOUT_MS);
    if (isConnecting(socket)) socket.once(socket.encrypted ? 'secureConnect' : 'connect', allowSilence);
    else allowSilence();
  });
}

async function upload({ body, signal }, outgoing) {
  const iterator = body.take();
  let resume;
  let isWhole = false;
  outgoing.on('drain', () => resume?.());
  outgoing.once('close', () => {
    resume?.();
    if (!isWhole) iterator.return(signal?.reason).catch(() => {});
  });
  for (let step = await iterator.next(); !step.done && !outgoing.destroyed; step = await iterator.next()) {
    const chunk = typeof step.value === 'string' ? step.value : checked(step.value);
    if (!outgoing.write(chunk)) await new Promise((resolve) => (resume = resolve));
  }
  isWhole = true;
  if (!outgoing.destroyed) outgoing.end();
}

function listOf(rawHeaders) {
  const headers = new HeaderList();
  for (let i = 0; i < rawHeaders.length; i += 2) headers.append(rawHeaders[i], rawHeaders[i + 1]);
  return headers;
}

/** Apart from the socket's listeners, whose scope would hold the body. */
function partsOf({ statusCode, statusMessage }, headers, download) {
  const body = download && new Body({ iterator: download.lend() });
  return { status: statusCode, statusText: statusMessage, headers, body };
}

/** Resolves with the parts of a Response once the head has come. */
function send(request) {
  // Dropped once settled: through it the socket would hold the body, and keep that from being collected.
  let head = Promise.withResolvers();
  const { signal } = request;
  if (signal?.aborted) throw request.abortReason();
  const outgoing = open(request);
  let download = null;
  let response = null;

  function stop(reason, bodyReason = new TypeError('terminated', { cause: reason })) {
    stopWatching();
    head?.reject(reason);
    download?.fail(bodyReason);
    outgoing.destroy();
  }
  const abort = () => stop(request.abortReason(), request.abortReason());
  const stopWatching = () => signal?.removeEventListener('abort', abort);
  signal?.addEventListener('abort', abort);

  // What follows a whole response spoils the connection, but not the response.
  outgoing.on('error', (error) => response?.complete || stop(causeOf(error)));
  outgoing.on('close', () => download === null && stop(failure('SocketError', 'SOCKET', 'other side closed')));
  outgoing.on('timeout', () => {
    if (isConnecting(outgoing.socket)) stop(failure('ConnectTimeoutError', 'CONNECT_TIMEOUT', 'Connect Timeout Error'));
    else if (download === null) stop(failure('HeadersTimeoutError', 'HEADERS_TIMEOUT', 'Headers Timeout Error'));
    else if (!download.isHeldBack) stop(failure('BodyTimeoutError', 'BODY_TIMEOUT', 'Body Timeout Error'));
  });
  outgoing.on('response', (incoming) => {
    response = incoming;
    const headers = listOf(incoming.rawHeaders);
    const hasBody = request.method !== 'HEAD' && !BODILESS_STATUSES.includes(incoming.statusCode);
    incoming.on('error', (error) => stop(causeOf(error)));
    try {
      download = new Download(incoming, hasBody ? decodersFor(headers.get('content-encoding')) : [], stopWatching);
    } catch (error) {
      return stop(error);
    }
    head.resolve(partsOf(incoming, headers, hasBody ? download : null));
    head = null;
  });

  if (request.body === null) outgoing.end();
  else upload(request, outgoing).catch((error) => stop(causeOf(error)));
  return head.promise;
}

module.exports = { checkPort, headersFor, listOf, partsOf, send };
