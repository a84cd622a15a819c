const { brandOf, proxyParts } = binding('engine.Values');
const { layOut } = require('internal/inspect/layout');
const { showKey, showPrimitive } = require('internal/inspect/primitives');
const { Subject, nearestClassName } = require('internal/inspect/subject');
const { viewOf } = require('internal/inspect/views');
const { getOwnPropertyDescriptor } = Object;

const CUSTOM = Symbol.for('nodejs.util.inspect.custom');
// Past this much text at one indentation, objects are only named: the result must fit in a string.
const MOST_CHARACTERS_PER_INDENTATION = 2 ** 27;

const isPrimitive = (value) => value === null || (typeof value !== 'object' && typeof value !== 'function');

/** One walk over a value. */
class Inspection {
  indentation = 0;
  bufferAlreadyShown = undefined;
  #level = 0;
  #levelLastEntered = 0;
  #ancestors = new Set();
  #referenceNumbers;
  #charactersByIndentation = [];
  #inspect;

  /** `inspect` is the public function, which custom inspection methods are given. */
  constructor(options, inspect) {
    this.options = options;
    this.#inspect = inspect;
  }

  get isTooDeep() {
    return this.options.depth !== null && this.#level > this.options.depth;
  }

  show(given) {
    if (isPrimitive(given)) return showPrimitive(given, this.options, this.indentation);
    // Look behind proxies, so that no trap runs.
    let value = given;
    while (brandOf(value) === 'Proxy') {
      const parts = proxyParts(value);
      if (parts[0] === null) return this.#special('<Revoked Proxy>');
      if (this.options.showProxy) return this.#showProxy(parts);
      value = parts[0];
    }
    const custom = this.options.customInspect ? this.#showCustom(value, given) : undefined;
    if (custom !== undefined) return custom;
    if (!this.#ancestors.has(value)) return this.#showObject(value);
    const numbers = (this.#referenceNumbers ??= new Map());
    if (!numbers.has(value)) numbers.set(value, numbers.size + 1);
    return this.#special(`[Circular *${numbers.get(value)}]`);
  }

  /** Shows a value that stands further right than its container. */
  nested(value, indent = 2) {
    return this.indented(indent, () => this.show(value));
  }

  indented(indent, action) {
    this.indentation += indent;
    try {
      return action();
    } finally {
      this.indentation -= indent;
    }
  }

  /** Runs `action` one level down, inside `container`. */
  within(container, action) {
    const isNew = !this.#ancestors.has(container);
    this.#ancestors.add(container);
    this.#level++;
    try {
      return action();
    } finally {
      this.#level--;
      if (isNew) this.#ancestors.delete(container);
    }
  }

  /** Lays out entries as an array's, after a title. */
  bracketed(entries, title = '') {
    return this.#layOut({ heading: '', open: `${title}[`, close: ']' }, entries);
  }

  propertyValue(owner, key, descriptor = getOwnPropertyDescriptor(owner, key), indent = 2) {
    if (descriptor.value !== undefined || !(descriptor.get || descriptor.set))
      return this.nested(descriptor.value, indent);
    const label = [descriptor.get && 'Getter', descriptor.set && 'Setter'].filter(Boolean).join('/');
    const { getters } = this.options;
    if (!descriptor.get || !(getters === true || getters === (descriptor.set ? 'set' : 'get'))) {
      return this.#special(`[${label}]`);
    }
    let shown;
    try {
      const value = descriptor.get.call(owner);
      shown = this.nested(value);
      if (!isPrimitive(value)) return `${this.#special(`[${label}]`)} ${shown}`;
    } catch (error) {
      shown = `<Inspection threw (${this.nested(error)})>`;
    }
    return `${this.#special(`[${label}:`)} ${shown}${this.#special(']')}`;
  }

  #special(text) {
    return this.options.stylize(text, 'special');
  }

  #layOut(view, entries) {
    return layOut(view, entries, this.options, this.indentation, this.#levelLastEntered - this.#level);
  }

  #showProxy(parts) {
    if (this.isTooDeep) return this.#special('Proxy [Array]');
    const entries = this.within(parts, () => parts.map((part) => this.nested(part)));
    return this.bracketed(entries, 'Proxy ');
  }

  #showCustom(value, receiver) {
    const method = value[CUSTOM];
    if (typeof method !== 'function' || method === this.#inspect) return undefined;
    // A class's method is meant for its instances, not for its prototype.
    if (getOwnPropertyDescriptor(value, 'constructor')?.value?.prototype === value) return undefined;
    const depth = this.options.depth === null ? null : this.options.depth - this.#level;
    const result = method.call(receiver, depth, { ...this.options }, this.#inspect);
    if (result === receiver) return undefined;
    return typeof result === 'string'
      ? result.replaceAll('\n', `\n${' '.repeat(this.indentation)}`)
      : this.show(result);
  }

  #describePrototype(prototype) {
    if (this.isTooDeep) return 'Complex prototype';
    if (Object.getPrototypeOf(prototype) !== null) {
      return (
        nearestClassName(prototype) ??
        `${brandOf(prototype)} <${this.#describePrototype(Object.getPrototypeOf(prototype))}>`
      );
    }
    return new Inspection({ ...this.options, customInspect: false, depth: -1 }, this.#inspect).show(prototype);
  }

  #showObject(value) {
    const { options } = this;
    const subject = new Subject(value, (prototype) => this.#describePrototype(prototype));
    subject.readTag(options.showHidden);
    const view = viewOf(subject, this);
    const inherited = options.showHidden && !this.isTooDeep ? subject.inheritedProperties() : [];
    if (view.bare !== undefined && view.keys.length + inherited.length === 0) return view.bare;
    if (this.isTooDeep) {
      const title = subject.title(subject.brand);
      return this.#special(subject.className === null ? title : `[${title}]`);
    }

    this.#levelLastEntered = this.#level;
    let entries;
    try {
      entries = this.within(value, () => this.#entries(subject, view, inherited));
    } catch (error) {
      if (!(error instanceof RangeError && error.message === 'Maximum call stack size exceeded')) throw error;
      const reason = 'Inspection interrupted prematurely. Maximum call stack size exceeded.';
      return this.#special(`[${subject.title(subject.brand)}: ${reason}]`);
    }

    const number = this.#referenceNumbers?.get(value);
    if (number !== undefined) {
      const reference = this.#special(`<ref *${number}>`);
      if (options.compact === true) view.open = `${reference} ${view.open}`;
      else view.heading = view.heading ? `${reference} ${view.heading}` : reference;
    }
    const text = this.#layOut(view, entries);
    const totals = this.#charactersByIndentation;
    totals[this.indentation] = (totals[this.indentation] ?? 0) + text.length;
    if (totals[this.indentation] > MOST_CHARACTERS_PER_INDENTATION) options.depth = -1;
    return text;
  }

  #entries(subject, view, inherited) {
    const { sorted, colors } = this.options;
    const contents = view.contents?.() ?? [];
    const properties = view.keys.map((key) => this.#ownProperty(subject, view, key));
    for (const [key, descriptor] of inherited) {
      const entry = this.#property(subject.value, view, key, descriptor);
      properties.push(colors ? `\x1b[2m${entry}\x1b[22m` : entry);
    }
    if (!sorted) return contents.concat(properties);
    const order = sorted === true ? undefined : sorted;
    return view.list ? contents.concat(properties.sort(order)) : contents.concat(properties).sort(order);
  }

  #ownProperty({ value, brand }, view, key) {
    let descriptor;
    try {
      descriptor = getOwnPropertyDescriptor(value, key) ?? { value: value[key], enumerable: true };
    } catch (error) {
      if (brand !== 'Module') throw error;
      return `${showKey(key, true, this.options)}: ${this.#special('<uninitialized>')}`;
    }
    return this.#property(value, view, key, descriptor);
  }

  #property(owner, view, key, descriptor) {
    const { options } = this;
    const name = showKey(key, descriptor.enumerable, options);
    const isLegacy = options.compact === true && !view.list && descriptor.value !== undefined;
    const shown = this.propertyValue(owner, key, descriptor, isLegacy ? 3 : 2);
    const startsOwnLine = isLegacy && require('internal/util/terminal-text').displayWidth(shown) > options.breakLength;
    return `${name}:${startsOwnLine ? `\n${' '.repeat(this.indentation + 3)}` : ' '}${shown}`;
  }
}

module.exports = { Inspection };
