// fetch(): picks the scheme, follows redirects, and checks what it was asked to check.
const { notSupported } = require('internal/errors');
const { Body } = require('internal/fetch/body');
const { Request, stateOf } = require('internal/fetch/request');
const { REDIRECT_STATUSES, responseWith } = require('internal/fetch/response');

const MOST_REDIRECTS = 20;
const BODY_HEADERS = ['content-encoding', 'content-language', 'content-location', 'content-type', 'content-length'];
const ORIGIN_BOUND_HEADERS = ['authorization', 'proxy-authorization', 'cookie', 'host'];
/** Strongest first. */
const INTEGRITY_HASHES = ['sha512', 'sha384', 'sha256'];

const isHttp = (url) => url.protocol === 'http:' || url.protocol === 'https:';

/** Changes `request` into the one that a redirect asks for. */
function redirect(request, status, location) {
  // Servers send UTF-8 here, and headers are read as Latin-1.
  const url = new (require('url').URL)(require('buffer').Buffer.from(location, 'latin1').toString(), request.url);
  if (!isHttp(url)) throw new Error('URL scheme must be a HTTP(S) scheme');
  if (url.username || url.password) throw new Error('cross origin not allowed for request mode "cors"');
  if (status !== 303 && request.body?.parts === null) throw new Error('a streamed body cannot be sent again');
  const becomesGet = status === 303 ? request.method !== 'HEAD' : status <= 302 && request.method === 'POST';
  if (becomesGet) {
    request.method = 'GET';
    request.body = null;
    for (const name of BODY_HEADERS) request.headers.delete(name);
  }
  if (url.origin !== request.url.origin) {
    request.isCrossOrigin = true;
    for (const name of ORIGIN_BOUND_HEADERS) request.headers.delete(name);
  }
  request.body &&= new Body({ parts: request.body.parts });
  request.url = url;
}

async function fetchOverHttp(request) {
  const { send } = require('internal/fetch/transport');
  for (let redirects = 0; ; redirects++) {
    const response = await send(request);
    const location = response.headers.get('location');
    const isRedirect = REDIRECT_STATUSES.includes(response.status);
    if (!isRedirect || request.redirect === 'manual' || (location === null && request.redirect === 'follow')) {
      return { ...response, redirected: redirects > 0 };
    }
    response.body?.take().return();
    if (request.redirect === 'error') throw new Error('unexpected redirect');
    if (redirects === MOST_REDIRECTS) throw new Error('redirect count exceeded');
    redirect(request, response.status, location);
  }
}

async function verifyIntegrity(response, integrity) {
  const claims = integrity.split(/\s+/).map((claim) => /^(\w+)-([\w+/-]*)/.exec(claim) ?? []);
  const hash = INTEGRITY_HASHES.find((name) => claims.some((claim) => claim[1] === name));
  if (hash === undefined) return;
  const bytes = (await response.body?.read()) ?? new Uint8Array(0);
  const digest = require('crypto').createHash(hash).update(bytes).digest();
  const matches = ([, name, value]) => name === hash && digest.equals(require('buffer').Buffer.from(value, 'base64'));
  if (!claims.some(matches)) throw new Error('integrity mismatch');
  response.body &&= new Body({ parts: [bytes] });
}

function abortReason(signal) {
  return (
    signal.reason ?? new (require('internal/dom-exception').DOMException)('This operation was aborted', 'AbortError')
  );
}

async function fetch(input, init) {
  const request = stateOf(new Request(input, init));
  const { signal } = request;
  request.abortReason = () => abortReason(signal);
  if (signal?.aborted) throw abortReason(signal);
  if (request.dispatcher) throw notSupported('The dispatcher option of fetch()');
  try {
    const response = isHttp(request.url)
      ? await fetchOverHttp(request)
      : require('internal/fetch/local-schemes').fetchLocally(request);
    if (request.integrity) await verifyIntegrity(response, request.integrity);
    response.headers.isImmutable = true;
    const type = request.isCrossOrigin ? 'cors' : 'basic';
    return responseWith({ ...response, type, url: request.url.href.split('#')[0] });
  } catch (cause) {
    throw signal?.aborted ? abortReason(signal) : new TypeError('fetch failed', { cause });
  }
}

module.exports = { fetch };
