const { kInspect, asWebInterface } = require('internal/web-interface');

const errors = () => require('internal/errors');
const IteratorPrototype = Object.getPrototypeOf(Object.getPrototypeOf([].values()));

const toText = (value) => `${value}`.toWellFormed();
const isObject = (value) => Object(value) === value;

function decode(text) {
  const spaced = text.replaceAll('+', ' ');
  if (!spaced.includes('%')) return spaced;
  try {
    return decodeURIComponent(spaced);
  } catch {
    const bytes = require('buffer').Buffer.from(spaced).toString('latin1');
    return require('querystring').unescapeBuffer(bytes).toString();
  }
}

function encode(text) {
  const escape = (found) => (found === '%20' ? '+' : `%${found.charCodeAt(0).toString(16).toUpperCase()}`);
  return encodeURIComponent(text).replace(/%20|[!'()~]/g, escape);
}

function pairsOfQuery(query) {
  return query
    .split('&')
    .filter((field) => field !== '')
    .map((field) => {
      const split = field.indexOf('=');
      return split < 0 ? [decode(field), ''] : [decode(field.slice(0, split)), decode(field.slice(split + 1))];
    });
}

function pairOfTuple(tuple) {
  const pair = isObject(tuple) && typeof tuple[Symbol.iterator] === 'function' ? [...tuple] : [];
  if (pair.length === 2) return pair.map(toText);
  throw errors().codedError(TypeError, 'ERR_INVALID_TUPLE', 'Each query pair must be an iterable [name, value] tuple');
}

function pairsOfInit(init) {
  if (init == null) return [];
  if (!isObject(init)) return pairsOfQuery(toText(init).replace(/^\?/, ''));
  const iterate = init[Symbol.iterator];
  if (typeof iterate === 'function') return Array.from(init, pairOfTuple);
  if (iterate != null) throw errors().codedError(TypeError, 'ERR_ARG_NOT_ITERABLE', 'Query pairs must be iterable');
  const keys = Reflect.ownKeys(init).filter((key) => Object.prototype.propertyIsEnumerable.call(init, key));
  return [...new Map(keys.map((key) => [toText(key), toText(init[key])]))];
}

const serialize = (pairs) => pairs.map(([name, value]) => `${encode(name)}=${encode(value)}`).join('&');

function describe(title, items, options) {
  const length = items.reduce((sum, item) => sum + require('util').stripVTControlCharacters(item).length + 2, -2);
  const broken = length > options?.breakLength || items.some((item) => item.includes('\n'));
  return broken ? `${title} {\n  ${items.join(',\n  ')} }` : `${title} { ${items.join(', ')} }`;
}

let stateOf;

class URLSearchParams {
  #state;

  static {
    /** Checks the receiver, and that the method was given an argument for each of `required`. */
    stateOf = (params, given = 0, ...required) => {
      if (!isObject(params) || !(#state in params)) throw errors().invalidThis('URLSearchParams');
      if (given < required.length) throw errors().missingArgs(...required);
      return params.#state;
    };
  }

  constructor(init = undefined) {
    this.#state = { pairs: pairsOfInit(init), changed: false };
  }

  get size() {
    return stateOf(this).pairs.length;
  }

  append(name, value) {
    const state = stateOf(this, arguments.length, 'name', 'value');
    state.pairs.push([toText(name), toText(value)]);
    state.changed = true;
  }

  delete(name, value = undefined) {
    const state = stateOf(this, arguments.length, 'name');
    const matches = matcher(name, value);
    state.pairs = state.pairs.filter((pair) => !matches(pair));
    state.changed = true;
  }

  get(name) {
    return stateOf(this, arguments.length, 'name').pairs.find(matcher(name))?.[1] ?? null;
  }

  getAll(name) {
    const { pairs } = stateOf(this, arguments.length, 'name');
    return pairs.filter(matcher(name)).map((pair) => pair[1]);
  }

  has(name, value = undefined) {
    return stateOf(this, arguments.length, 'name').pairs.some(matcher(name, value));
  }

  set(name, value) {
    const state = stateOf(this, arguments.length, 'name', 'value');
    const replacement = [toText(name), toText(value)];
    const matches = matcher(replacement[0]);
    const first = state.pairs.findIndex(matches);
    if (first < 0) state.pairs.push(replacement);
    else state.pairs = state.pairs.filter((pair) => !matches(pair)).toSpliced(first, 0, replacement);
    state.changed = true;
  }

  sort() {
    const state = stateOf(this);
    state.pairs.sort(([a], [b]) => (a < b ? -1 : Number(a > b)));
    state.changed = true;
  }

  entries() {
    return new URLSearchParamsIterator(stateOf(this), (pair) => pair.slice());
  }

  forEach(callback, thisArgument = undefined) {
    const state = stateOf(this);
    require('internal/validators').validateFunction(callback, 'callback');
    for (let i = 0; i < state.pairs.length; i++)
      callback.call(thisArgument, state.pairs[i][1], state.pairs[i][0], this);
  }

  keys() {
    return new URLSearchParamsIterator(stateOf(this), (pair) => pair[0]);
  }

  values() {
    return new URLSearchParamsIterator(stateOf(this), (pair) => pair[1]);
  }

  toString() {
    return serialize(stateOf(this).pairs);
  }

  [kInspect](depth, options) {
    const { pairs } = stateOf(this);
    if (depth < 0) return options.stylize('[Object]', 'special');
    if (pairs.length === 0) return `${this.constructor.name} {}`;
    const items = pairs.map((pair) => pair.map((text) => require('util').inspect(text, options)).join(' => '));
    return describe(this.constructor.name, items, options);
  }
}

function matcher(name, value) {
  const wantedName = toText(name);
  const wantedValue = value === undefined ? undefined : toText(value);
  return (pair) => pair[0] === wantedName && (wantedValue === undefined || pair[1] === wantedValue);
}

class URLSearchParamsIterator {
  #state;
  #select;
  #position = 0;

  constructor(state, select) {
    this.#state = state;
    this.#select = select;
  }

  next() {
    if (!isObject(this) || !(#state in this)) throw errors().invalidThis('URLSearchParamsIterator');
    if (this.#position >= this.#state.pairs.length) return { value: undefined, done: true };
    return { value: this.#select(this.#state.pairs[this.#position++]), done: false };
  }

  [kInspect](depth, options) {
    if (depth < 0) return options.stylize('[Object]', 'special');
    const remaining = this.#state.pairs.slice(this.#position);
    const items = remaining.map((pair) => require('util').inspect(this.#select(pair), options));
    return describe('URLSearchParams Iterator', items, options);
  }
}

asWebInterface(URLSearchParams);
asWebInterface(URLSearchParamsIterator);
Object.setPrototypeOf(URLSearchParamsIterator.prototype, IteratorPrototype);
Object.defineProperty(URLSearchParamsIterator.prototype, Symbol.toStringTag, { value: 'URLSearchParams Iterator' });
Object.defineProperty(URLSearchParams.prototype, Symbol.iterator, {
  value: URLSearchParams.prototype.entries,
  writable: true,
  configurable: true,
});

/** For the URL that owns `params`: their new query if they changed since it last asked, or else undefined. */
function takeChanges(params) {
  const state = stateOf(params);
  if (!state.changed) return undefined;
  state.changed = false;
  return serialize(state.pairs);
}

function replaceQuery(params, query) {
  Object.assign(stateOf(params), { pairs: pairsOfQuery(query), changed: false });
}

module.exports = { URLSearchParams, takeChanges, replaceQuery };
