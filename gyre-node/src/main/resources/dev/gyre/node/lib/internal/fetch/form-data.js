// The FormData class.
const { hasTag, isBlob, iterateAs, requireArguments } = require('internal/fetch/conversions');
const { inspectAs } = require('internal/web-interface');

const toText = (value) => `${value}`.toWellFormed();

function toEntry(method, args) {
  requireArguments(args.length, 2, `FormData.${method}`);
  const [name, value, filename] = args;
  if (!isBlob(value)) {
    if (args.length < 3) return [toText(name), toText(value)];
    throw new TypeError(
      `FormData.${method}: Expected value ("${require('util').inspect(value)}") to be an instance of Blob.`,
    );
  }
  if (hasTag(value, 'File') && filename === undefined) return [toText(name), value];
  const { File } = require('buffer');
  const { type, lastModified } = value;
  return [toText(name), new File([value], filename === undefined ? 'blob' : filename, { type, lastModified })];
}

function toName(method, args) {
  requireArguments(args.length, 1, `FormData.${method}`);
  return toText(args[0]);
}

class FormData {
  #entries = [];

  constructor(form = undefined) {
    if (form !== undefined) {
      throw new TypeError('FormData constructor: Argument 1 could not be converted to: undefined.');
    }
  }

  append(...args) {
    this.#entries.push(toEntry('append', args));
  }

  delete(...args) {
    const name = toName('delete', args);
    this.#entries = this.#entries.filter(([key]) => key !== name);
  }

  get(...args) {
    return this.#valuesOf(toName('get', args))[0] ?? null;
  }

  getAll(...args) {
    return this.#valuesOf(toName('getAll', args));
  }

  has(...args) {
    return this.#valuesOf(toName('has', args)).length > 0;
  }

  set(...args) {
    const entry = toEntry('set', args);
    const first = this.#entries.findIndex(([key]) => key === entry[0]);
    this.#entries = this.#entries.filter(([key]) => key !== entry[0]);
    this.#entries.splice(first < 0 ? this.#entries.length : first, 0, entry);
  }

  #valuesOf(name) {
    return this.#entries.filter(([key]) => key === name).map(([, value]) => value);
  }

  static {
    iterateAs(FormData, (form) => form.#entries);
    inspectAs(FormData, (form) => {
      const shown = (values) => (values.length === 1 ? values[0] : values);
      return Object.fromEntries(form.#entries.map(([name]) => [name, shown(form.#valuesOf(name))]));
    });
  }
}

module.exports = { FormData };
