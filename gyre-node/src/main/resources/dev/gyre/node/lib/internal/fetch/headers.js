// The Headers class.
const { isObject, iterateAs, requireArguments, toByteString } = require('internal/fetch/conversions');
const { isToken } = require('internal/http/fields');
const { inspectAs } = require('internal/web-interface');

/** Headers without the checks: for each lower-case name, its first spelling and its values. */
class HeaderList {
  #fields = new Map();
  #sorted = null;
  isImmutable = false;

  append(name, value) {
    const field = this.#fields.get(name.toLowerCase());
    if (field === undefined) return this.set(name, value);
    field.values.push(value);
    this.#sorted = null;
  }

  set(name, value) {
    this.#fields.set(name.toLowerCase(), { name, values: [value] });
    this.#sorted = null;
  }

  setDefault(name, value) {
    if (!this.has(name)) this.set(name, value);
  }

  delete(key) {
    this.#fields.delete(key);
    this.#sorted = null;
  }

  has(key) {
    return this.#fields.has(key);
  }

  get(key) {
    return this.#fields.get(key)?.values.join(key === 'cookie' ? '; ' : ', ') ?? null;
  }

  cookies() {
    return [...(this.#fields.get('set-cookie')?.values ?? [])];
  }

  /** Pairs as they are sent: in the order and spelling in which they came. */
  pairs() {
    return [...this.#fields].map(([key, { name }]) => [name, this.get(key)]);
  }

  /** Pairs as programs see them. Cookies cannot be joined, since they may hold commas. */
  sorted() {
    this.#sorted ??= [...this.#fields.keys()]
      .sort()
      .flatMap((key) => (key === 'set-cookie' ? this.cookies().map((value) => [key, value]) : [[key, this.get(key)]]));
    return this.#sorted;
  }

  copy() {
    const copy = new HeaderList();
    for (const [key, { name, values }] of this.#fields) copy.#fields.set(key, { name, values: [...values] });
    copy.isImmutable = this.isImmutable;
    return copy;
  }
}

function toName(given, method) {
  const name = toByteString(given);
  if (!isToken(name)) throw new TypeError(`Headers.${method}: "${name}" is an invalid header name.`);
  return name;
}

function toValue(given, method) {
  const value = toByteString(given).replace(/^[\t\n\r ]+|[\t\n\r ]+$/g, '');
  if (/[\0\r\n]/.test(value)) throw new TypeError(`Headers.${method}: "${value}" is an invalid header value.`);
  return value;
}

function mutable(list) {
  if (list.isImmutable) throw new TypeError('immutable');
  return list;
}

function pairsIn(init) {
  const shapes = 'sequence<sequence<ByteString>>, record<ByteString, ByteString>';
  if (!isObject(init))
    throw new TypeError(`Headers constructor: Argument 1 could not be converted to one of: ${shapes}.`);
  if (typeof init[Symbol.iterator] !== 'function') return Object.entries(init);
  return Array.from(init, (item) => {
    const pair = isObject(item) ? [...item] : [item];
    if (pair.length === 2) return pair;
    throw new TypeError(`Headers constructor: expected name/value pair to be length 2, found ${pair.length}.`);
  });
}

let listOf;
let wrapHeaders;

/** A new, mutable list from anything that the constructor of Headers takes. */
function toHeaderList(init) {
  const own = listOf(init);
  if (own) return Object.assign(own.copy(), { isImmutable: false });
  const list = new HeaderList();
  if (init === undefined) return list;
  for (const [name, value] of pairsIn(init)) list.append(toName(name, 'append'), toValue(value, 'append'));
  return list;
}

class Headers {
  #list;

  constructor(init = undefined) {
    this.#list = toHeaderList(init);
  }

  append(name, value) {
    requireArguments(arguments.length, 2, 'Headers.append');
    mutable(this.#list).append(toName(name, 'append'), toValue(value, 'append'));
  }

  delete(name) {
    requireArguments(arguments.length, 1, 'Headers.delete');
    mutable(this.#list).delete(toName(name, 'delete').toLowerCase());
  }

  get(name) {
    requireArguments(arguments.length, 1, 'Headers.get');
    return this.#list.get(toName(name, 'get').toLowerCase());
  }

  has(name) {
    requireArguments(arguments.length, 1, 'Headers.has');
    return this.#list.has(toName(name, 'has').toLowerCase());
  }

  set(name, value) {
    requireArguments(arguments.length, 2, 'Headers.set');
    mutable(this.#list).set(toName(name, 'set'), toValue(value, 'set'));
  }

  getSetCookie() {
    return this.#list.cookies();
  }

  static {
    listOf = (value) => (isObject(value) && #list in value ? value.#list : undefined);
    wrapHeaders = (list) => {
      const headers = new Headers();
      headers.#list = list;
      return headers;
    };
    iterateAs(Headers, (headers) => headers.#list.sorted());
    inspectAs(Headers, (headers) => Object.fromEntries(headers.#list.pairs()));
  }
}

module.exports = { HeaderList, Headers, toHeaderList, wrapHeaders };
