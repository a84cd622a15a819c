// The Response class.
const { extractBody } = require('internal/fetch/body');
const { addBodyMethods } = require('internal/fetch/body-methods');
const { requireArguments, toByteString, toDictionary, toUrl } = require('internal/fetch/conversions');
const { toHeaderList, wrapHeaders } = require('internal/fetch/headers');
const { hasInvalidCharacter } = require('internal/http/fields');
const { asWebInterface, inspectAs, pick } = require('internal/web-interface');

const BODILESS_STATUSES = [101, 204, 205, 304];
const REDIRECT_STATUSES = [301, 302, 303, 307, 308];

const toStatus = (value) => Number(value) & 0xffff;

function initialState(content, given, defaultType) {
  const init = toDictionary(given, 'Response constructor');
  const status = init.status === undefined ? 200 : toStatus(init.status);
  if (status < 200 || status > 599)
    throw new RangeError('init["status"] must be in the range of 200 to 599, inclusive.');
  const statusText = init.statusText === undefined ? '' : toByteString(init.statusText);
  if (hasInvalidCharacter(statusText)) throw new TypeError('Invalid statusText');
  const headers = toHeaderList(init.headers);
  const { body = null, type } = content == null ? {} : extractBody(content);
  if (body !== null && BODILESS_STATUSES.includes(status)) {
    throw new TypeError(`Response constructor: Invalid response status code ${status}`);
  }
  if (type) headers.setDefault('content-type', defaultType ?? type);
  return { type: 'default', url: '', redirected: false, status, statusText, headers, body };
}

/** Makes a Response from the inside, without the constructor's limits. */
let responseWith;

class Response {
  #state;
  #headers;

  constructor(body = null, init = undefined) {
    this.#state = initialState(body, init);
  }

  static error() {
    const response = responseWith({ type: 'error', status: 0 });
    response.#state.headers.isImmutable = true;
    return response;
  }

  static json(data, init = undefined) {
    requireArguments(arguments.length, 1, 'Response.json');
    const text = JSON.stringify(data);
    if (text === undefined) throw new TypeError('Value is not JSON serializable');
    return responseWith(initialState(text, init, 'application/json'));
  }

  static redirect(url, status = 302) {
    requireArguments(arguments.length, 1, 'Response.redirect');
    const location = toUrl(`${url}`).href;
    if (!REDIRECT_STATUSES.includes(toStatus(status))) throw new RangeError(`Invalid status code ${status}`);
    const response = new Response(null, { status, headers: { location } });
    response.#state.headers.isImmutable = true;
    return response;
  }

  get type() {
    return this.#state.type;
  }

  get url() {
    return this.#state.url;
  }

  get redirected() {
    return this.#state.redirected;
  }

  get status() {
    return this.#state.status;
  }

  get ok() {
    return this.#state.status >= 200 && this.#state.status < 300;
  }

  get statusText() {
    return this.#state.statusText;
  }

  get headers() {
    return (this.#headers ??= wrapHeaders(this.#state.headers));
  }

  clone() {
    const { body, headers } = this.#state;
    if (body?.isUnusable) throw new TypeError('Response.clone: Body has already been consumed.');
    return responseWith({ ...this.#state, headers: headers.copy(), body: body?.clone() ?? null });
  }

  static {
    responseWith = (state) => {
      const response = new Response();
      Object.assign(response.#state, state);
      return response;
    };
    addBodyMethods(Response, (response) => response.#state);
  }
}
asWebInterface(Response);

const SHOWN = 'status statusText headers body bodyUsed ok redirected type url'.split(' ');
inspectAs(Response, (response) => pick(response, SHOWN));

module.exports = { BODILESS_STATUSES, REDIRECT_STATUSES, Response, responseWith };
