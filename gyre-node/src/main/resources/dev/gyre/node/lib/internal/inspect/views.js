// A view says how one kind of object is shown:
//   heading, open, close   the text around the entries
//   keys                   the properties to list
//   contents()             the entries that come before the properties
//   bare                   all the text, when there is nothing to list
//   list                   the elements, where short ones may be set in a grid

const { functionKind } = binding('engine.Values');
const { counted, showPrimitive } = require('internal/inspect/primitives');
const { getPrototypeOf, hasOwn, keys: enumerableNames } = Object;

const braced = (title, keys, contents) => ({
  heading: '',
  open: title ? `${title} {` : '{',
  close: '}',
  keys,
  contents,
});
const headed = (heading, keys, bare = heading) => ({ heading, open: '{', close: '}', keys, bare });
const moreItems = (count) => `... ${counted(count, 'more item')}`;

function objectView(subject, keys) {
  let title = subject.title(subject.brand === 'Module' ? 'Module' : 'Object');
  if (subject.brand === 'Arguments' && subject.className === 'Object') title = '[Arguments]';
  const view = braced(title === 'Object' ? '' : title, keys);
  view.bare = `${view.open}}`;
  return view;
}

function elements(array, inspection) {
  const { length } = array;
  const most = Math.max(0, inspection.options.maxArrayLength);
  const entries = [];
  let filled;
  let index = 0;
  while (index < length && entries.length < most) {
    if (hasOwn(array, index)) {
      entries.push(inspection.propertyValue(array, index++));
      continue;
    }
    // A sparse array may be billions long, so leap to the next element.
    filled ??= enumerableNames(array).map(Number).filter(Number.isInteger).reverse();
    while (filled.at(-1) < index) filled.pop();
    const next = Math.min(filled.at(-1) ?? length, length);
    entries.push(inspection.options.stylize(`<${counted(next - index, 'empty item')}>`, 'undefined'));
    index = next;
  }
  if (index < length) entries.push(moreItems(length - index));
  return entries;
}

function arrayView(subject, keys, inspection) {
  const { value, className, tag } = subject;
  const open = className === 'Array' && tag === '' ? '[' : `${subject.title('Array', `(${value.length})`)} [`;
  const bare = value.length === 0 ? `${open}]` : undefined;
  return { heading: '', open, close: ']', keys, bare, list: value, contents: () => elements(value, inspection) };
}

function classHeading({ value, className, tagSuffix }) {
  const name = (hasOwn(value, 'name') && value.name) || '(anonymous)';
  if (className === null) return `[class ${String(name)}${tagSuffix} extends [null prototype]]`;
  const parent = getPrototypeOf(value).name;
  const kind = className === 'Function' ? '' : ` [${className}]`;
  return `[class ${String(name)}${kind}${tagSuffix}${parent ? ` extends ${String(parent)}` : ''}]`;
}

function functionHeading({ value, className, tagSuffix }, kind, inspection) {
  const { name } = value;
  const named = name === '' ? ' (anonymous)' : `: ${typeof name === 'string' ? name : inspection.show(name)}`;
  if (className === null) return `[${kind} (null prototype)${named}]${tagSuffix}`;
  return `[${kind}${named}]${className === kind ? '' : ` ${className}`}${tagSuffix}`;
}

function functionView(subject, keys, inspection) {
  const kind = functionKind(subject.value);
  const heading = kind === 'class' ? classHeading(subject) : functionHeading(subject, kind, inspection);
  return headed(heading, keys, inspection.options.stylize(heading, 'special'));
}

/** A date or a regular expression: its text, after its class if that is unusual. */
function literalView(subject, keys, text, options) {
  const title = subject.title(subject.brand);
  const heading = title === subject.brand ? text : `${title} ${text}`;
  return headed(heading, keys, options.stylize(heading, subject.brand.toLowerCase()));
}

function dateView(subject, keys, { options }) {
  const date = new Date(Date.prototype.getTime.call(subject.value));
  return literalView(subject, keys, Number.isNaN(+date) ? 'Invalid Date' : date.toISOString(), options);
}

function regExpView(subject, keys, inspection) {
  const source = RegExp.prototype.toString.call(subject.className === null ? new RegExp(subject.value) : subject.value);
  const view = literalView(subject, keys, source, inspection.options);
  if (inspection.isTooDeep) view.keys = [];
  return view;
}

function boxedView(subject, allKeys, { options, indentation }) {
  const { brand, className } = subject;
  const primitive = { String, Number, Boolean, BigInt, Symbol }[brand].prototype.valueOf.call(subject.value);
  const keys = brand === 'String' ? allKeys.slice(primitive.length) : allKeys;
  const subclass = className === brand ? '' : ` (${className ?? 'null prototype'})`;
  const shown = showPrimitive(primitive, { ...options, stylize: (text) => text }, indentation);
  const heading = `[${brand}${subclass}: ${shown}]${subject.tagSuffix}`;
  return headed(heading, keys, options.stylize(heading, brand.toLowerCase()));
}

const COLLECTIONS = ['Array', 'TypedArray', 'Map', 'Set', 'MapIterator', 'SetIterator'];
const VIEWS = {
  __proto__: null,
  Array: arrayView,
  Function: functionView,
  Date: dateView,
  RegExp: regExpView,
  String: boxedView,
  Number: boxedView,
  Boolean: boxedView,
  BigInt: boxedView,
  Symbol: boxedView,
  Arguments: objectView,
  Generator: objectView,
  Module: objectView,
  Object: objectView,
  Proxy: objectView,
};

/** Node takes the word of a prototype that passes an object off as something else. */
function isDisguised({ value, brand, className }) {
  if (COLLECTIONS.includes(brand)) return className !== null && !(Symbol.iterator in value);
  return className === 'Object' && brand !== 'Function' && brand !== 'Arguments';
}

function viewOf(subject, inspection) {
  const { value, brand } = subject;
  const { showHidden } = inspection.options;
  if (isDisguised(subject)) return objectView(subject, subject.keys(showHidden, false));
  const isError = brand === 'Error' || (brand === 'Object' && value instanceof Error);
  const view = isError
    ? require('internal/inspect/error-view').errorView
    : (VIEWS[brand] ?? require('internal/inspect/container-views')[brand]);
  return view(subject, subject.keys(showHidden, brand === 'Array' || brand === 'TypedArray'), inspection);
}

module.exports = { braced, headed, moreItems, viewOf };
