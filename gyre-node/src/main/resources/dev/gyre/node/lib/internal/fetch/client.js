// fetch(): picks the scheme, follows redirects, and checks what it was asked to check.
const { Body } = require('internal/fetch/body');
const { globalDispatcher } = require('internal/fetch/dispatcher');
const { HeaderList } = require('internal/fetch/headers');
const { policyIn, referrerFor } = require('internal/fetch/referrer');
const { Request, stateOf } = require('internal/fetch/request');
const { REDIRECT_STATUSES, responseWith } = require('internal/fetch/response');

const MOST_REDIRECTS = 20;
const BODY_HEADERS = ['content-encoding', 'content-language', 'content-location', 'content-type', 'content-length'];
const ORIGIN_BOUND_HEADERS = ['authorization', 'proxy-authorization', 'cookie', 'host'];
/** Strongest first. */
const INTEGRITY_HASHES = ['sha512', 'sha384', 'sha256'];

const isHttp = (url) => url.protocol === 'http:' || url.protocol === 'https:';

/** Changes `request` into the one that a redirect asks for. */
function redirect(request, { status, headers }) {
  const location = headers.get('location');
  // Servers send UTF-8 here, and headers are read as Latin-1.
  const url = new (require('url').URL)(require('buffer').Buffer.from(location, 'latin1').toString(), request.url);
  if (!isHttp(url)) throw new Error('URL scheme must be a HTTP(S) scheme');
  if (url.username || url.password) throw new Error('cross origin not allowed for request mode "cors"');
  if (status !== 303 && request.body?.parts === null) throw new Error('a streamed body cannot be sent again');
  const becomesGet = status === 303 ? !/^(GET|HEAD)$/.test(request.method) : status <= 302 && request.method === 'POST';
  if (becomesGet) {
    request.method = 'GET';
    request.body = null;
    for (const name of BODY_HEADERS) request.headers.delete(name);
  }
  if (url.origin !== request.url.origin) {
    if (request.mode === 'same-origin') throw new Error('request mode cannot be "same-origin"');
    request.isCrossOrigin = true;
    for (const name of ORIGIN_BOUND_HEADERS) request.headers.delete(name);
  }
  request.body &&= new Body({ parts: request.body.parts });
  request.referrerPolicy = policyIn(headers) ?? request.referrerPolicy;
  request.url = url;
}

async function fetchOverHttp(request) {
  request.dispatcher ??= globalDispatcher();
  const { send } = require(request.dispatcher ? 'internal/fetch/dispatching' : 'internal/fetch/transport');
  if (request.cache === 'only-if-cached') throw new Error('only if cached');
  for (let redirects = 0; ; redirects++) {
    // Kept in the request, since what one hop was not told, no later hop may be.
    request.referrer = referrerFor(request);
    const response = await send(request);
    if (response.status === 407) {
      response.body?.take().return();
      throw new Error('proxy authentication required');
    }
    const isRedirect = REDIRECT_STATUSES.includes(response.status);
    if (
      !isRedirect ||
      request.redirect === 'manual' ||
      (!response.headers.has('location') && request.redirect === 'follow')
    ) {
      return { ...response, redirected: redirects > 0 };
    }
    response.body?.take().return();
    if (request.redirect === 'error') throw new Error('unexpected redirect');
    if (redirects === MOST_REDIRECTS) throw new Error('redirect count exceeded');
    redirect(request, response);
  }
}

async function verifyIntegrity(response, integrity) {
  const claims = [...integrity.matchAll(/(?<!\S)(\w+)-([\w+/-]*)/g)].map(([, name, value]) => [
    name.toLowerCase(),
    value,
  ]);
  const hash = INTEGRITY_HASHES.find((name) => claims.some((claim) => claim[0] === name));
  if (hash === undefined) return;
  const bytes = (await response.body?.read()) ?? new Uint8Array(0);
  const digest = require('crypto').createHash(hash).update(bytes).digest();
  const matches = ([name, value]) => name === hash && digest.equals(require('buffer').Buffer.from(value, 'base64'));
  if (!claims.some(matches)) throw new Error('integrity mismatch');
  response.body &&= new Body({ parts: [bytes] });
}

function abortReason(signal) {
  return (
    signal.reason ?? new (require('internal/dom-exception').DOMException)('This operation was aborted', 'AbortError')
  );
}

/** An abort also spoils what has arrived and is unread. Asking at each read leaves no listener on the signal. */
function untilAborted(body, signal) {
  const chunks = body.take();
  const next = () => (signal.aborted ? Promise.reject(abortReason(signal)) : chunks.next());
  return new Body({ iterator: { next, return: (reason) => chunks.return(reason) } });
}

/** All that a no-cors request learns of another origin. */
function opaque(response, { integrity }) {
  response.body?.take().return();
  if (integrity) throw new Error('integrity mismatch');
  const headers = Object.assign(new HeaderList(), { isImmutable: true });
  return responseWith({ type: 'opaque', status: 0, headers });
}

async function fetch(input, init) {
  const request = stateOf(new Request(input, init));
  const { signal } = request;
  // A closure could hold this call's variables, and so keep an unread response from being collected.
  request.abortReason = abortReason.bind(undefined, signal);
  if (signal?.aborted) {
    request.body
      ?.take()
      .return(signal.reason)
      .catch(() => {});
    throw abortReason(signal);
  }
  try {
    const response = isHttp(request.url)
      ? await fetchOverHttp(request)
      : require('internal/fetch/local-schemes').fetchLocally(request);
    if (request.isCrossOrigin && request.mode === 'no-cors') return opaque(response, request);
    if (request.integrity) await verifyIntegrity(response, request.integrity);
    if (signal) response.body &&= untilAborted(response.body, signal);
    response.headers.isImmutable = true;
    const type = request.isCrossOrigin ? 'cors' : 'basic';
    return responseWith({ ...response, type, url: request.url.href.split('#')[0] });
  } catch (cause) {
    throw signal?.aborted ? abortReason(signal) : new TypeError('fetch failed', { cause });
  }
}

module.exports = { fetch };
