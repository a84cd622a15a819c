// The Request class.
const { extractBody } = require('internal/fetch/body');
const { addBodyMethods } = require('internal/fetch/body-methods');
const { isObject, requireArguments, toByteString, toDictionary, toUrl } = require('internal/fetch/conversions');
const { HeaderList, toHeaderList, wrapHeaders } = require('internal/fetch/headers');
const { POLICIES } = require('internal/fetch/referrer');
const { isToken } = require('internal/http/fields');
const { asWebInterface, inspectAs, pick } = require('internal/web-interface');

/** The settings that are one of a list, with the default first. */
const CHOICES = {
  mode: ['cors', 'navigate', 'same-origin', 'no-cors'],
  credentials: ['same-origin', 'omit', 'include'],
  cache: ['default', 'no-store', 'reload', 'no-cache', 'force-cache', 'only-if-cached'],
  redirect: ['follow', 'manual', 'error'],
  duplex: ['half'],
  referrerPolicy: ['', ...POLICIES],
};
const MEMBERS_OF_INIT = [
  ...Object.keys(CHOICES),
  ...'method headers body referrer integrity keepalive signal'.split(' '),
];
const FIXED = { destination: '', isReloadNavigation: false, isHistoryNavigation: false };

function initialState(text) {
  const url = toUrl(text);
  if (url.username || url.password) {
    throw new TypeError(`Request cannot be constructed from a URL that includes credentials: ${text}`);
  }
  const state = { url, method: 'GET', headers: new HeaderList(), body: null, signal: null, dispatcher: undefined };
  for (const name in CHOICES) state[name] = CHOICES[name][0];
  return Object.assign(state, { referrer: 'about:client', integrity: '', keepalive: false }, FIXED);
}

function toMethod(given) {
  const method = toByteString(given);
  if (!isToken(method)) throw new TypeError(`'${method}' is not a valid HTTP method.`);
  if (/^(connect|trace|track)$/i.test(method)) throw new TypeError(`'${method}' HTTP method is unsupported.`);
  return /^(delete|get|head|options|post|put)$/i.test(method) ? method.toUpperCase() : method;
}

function toSignal(signal) {
  if (signal === null || (typeof signal?.aborted === 'boolean' && typeof signal.addEventListener === 'function')) {
    return signal;
  }
  const shown = require('util').inspect(signal);
  throw new TypeError(`RequestInit: Expected signal ("${shown}") to be an instance of AbortSignal.`);
}

function applySettings(state, init) {
  if (MEMBERS_OF_INIT.some((name) => init[name] !== undefined)) {
    // A request that has been changed no longer speaks for the page that made it.
    Object.assign(state, { referrer: 'about:client', referrerPolicy: '' });
  }
  for (const [name, choices] of Object.entries(CHOICES)) {
    if (init[name] === undefined) continue;
    state[name] = `${init[name]}`;
    if (!choices.includes(state[name])) {
      throw new TypeError(
        `Request constructor: ${state[name]} is not an accepted type. Expected one of ${choices.join(', ')}.`,
      );
    }
  }
  if (state.mode === 'navigate') throw new TypeError('Request constructor: invalid request mode navigate.');
  if (state.cache === 'only-if-cached' && state.mode !== 'same-origin') {
    throw new TypeError("'only-if-cached' can be set only with 'same-origin' mode");
  }
  if (init.method !== undefined) state.method = toMethod(init.method);
  if (state.mode === 'no-cors' && !['GET', 'HEAD', 'POST'].includes(state.method)) {
    throw new TypeError(`'${state.method}' is unsupported in no-cors mode.`);
  }
  if (init.signal !== undefined) state.signal = toSignal(init.signal);
  if (init.referrer !== undefined) state.referrer = init.referrer === '' ? '' : toUrl(init.referrer).href;
  if (init.integrity != null) state.integrity = `${init.integrity}`;
  if (init.keepalive !== undefined) state.keepalive = Boolean(init.keepalive);
  state.dispatcher = init.dispatcher ?? state.dispatcher;
  state.headers = init.headers === undefined ? state.headers.copy() : toHeaderList(init.headers);
}

function applyBody(state, init) {
  if ((init.body ?? state.body) === null) return;
  if (state.method === 'GET' || state.method === 'HEAD') {
    throw new TypeError('Request with GET/HEAD method cannot have body.');
  }
  if (init.body == null) {
    if (state.body.isUnusable) {
      throw new TypeError('Cannot construct a Request with a Request object that has already been used.');
    }
    state.body = state.body.move();
    return;
  }
  const { body, type } = extractBody(init.body);
  if (body.parts === null && init.duplex == null) {
    throw new TypeError('RequestInit: duplex option is required when sending a body.');
  }
  if (body.parts === null && state.keepalive)
    throw new TypeError('A keepalive request cannot have a stream as its body.');
  if (body.parts === null && state.mode === 'no-cors') {
    throw new TypeError('A no-cors request cannot have a stream as its body.');
  }
  if (type) state.headers.setDefault('content-type', type);
  state.body = body;
}

function follow(signal) {
  const { AbortController, AbortSignal, isAbortSignal } = require('internal/abort');
  if (isAbortSignal(signal)) return AbortSignal.any([signal]);
  const controller = new AbortController();
  if (signal?.aborted) controller.abort(signal.reason);
  else signal?.addEventListener('abort', () => controller.abort(signal.reason), { once: true });
  return controller.signal;
}

let stateOf;

class Request {
  #state;
  #headers;
  #signal;

  constructor(input, given = undefined) {
    requireArguments(arguments.length, 1, 'Request constructor');
    const init = toDictionary(given, 'Request constructor');
    this.#state = isObject(input) && #state in input ? { ...input.#state } : initialState(`${input}`);
    applySettings(this.#state, init);
    applyBody(this.#state, init);
  }

  get url() {
    return this.#state.url.href;
  }

  get headers() {
    return (this.#headers ??= wrapHeaders(this.#state.headers));
  }

  get signal() {
    return (this.#signal ??= follow(this.#state.signal));
  }

  clone() {
    const { body, headers } = this.#state;
    if (body?.isUnusable) throw new TypeError('unusable');
    const copy = new Request(this.#state.url);
    copy.#state = { ...this.#state, headers: headers.copy(), body: body?.clone() ?? null };
    return copy;
  }

  static {
    stateOf = (request) => request.#state;
  }
}

for (const name of ['method', 'referrer', 'integrity', 'keepalive', ...Object.keys({ ...CHOICES, ...FIXED })]) {
  Object.defineProperty(Request.prototype, name, {
    configurable: true,
    get() {
      return stateOf(this)[name];
    },
  });
}
addBodyMethods(Request, stateOf);
asWebInterface(Request);

const SHOWN =
  `method url headers destination referrer referrerPolicy mode credentials cache redirect integrity keepalive
  isReloadNavigation isHistoryNavigation signal`.split(/\s+/);
inspectAs(Request, (request) => pick(request, SHOWN));

module.exports = { Request, stateOf };
