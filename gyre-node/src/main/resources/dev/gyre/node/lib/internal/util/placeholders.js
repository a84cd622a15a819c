const { numeral } = require('internal/inspect/primitives');
const { inspect } = require('internal/util/inspect');

const number = (value, options) => numeral(value, options?.numericSeparator ?? inspect.defaultOptions.numericSeparator);

/** Whether the user, and not the language, says how an object turns into a string. */
function hasOwnStringForm(object) {
  const { brandOf, proxyParts } = binding('engine.Values');
  const { isLanguagePrototype } = require('internal/inspect/subject');
  const target = brandOf(object) === 'Proxy' ? proxyParts(object)[0] : object;
  for (let holder = target; holder !== null; holder = Object.getPrototypeOf(holder)) {
    const defines = (key) => Object.hasOwn(holder, key) && typeof target[key] === 'function';
    if (defines('toString') || defines(Symbol.toPrimitive)) return holder === target || !isLanguagePrototype(holder);
  }
  return false;
}

function asString(value, options) {
  if (typeof value === 'number' || typeof value === 'bigint') return number(value, options);
  if (typeof value !== 'object' || value === null || hasOwnStringForm(value)) return String(value);
  return inspect(value, { ...options, depth: 0, colors: false, compact: 3 });
}

function asJson(value) {
  try {
    return JSON.stringify(value);
  } catch (error) {
    if (error instanceof TypeError && error.message.includes('circular structure')) return '[Circular]';
    throw error;
  }
}

const numeric = (convert, keepsBigInt) => (value, options) => {
  if (typeof value === 'symbol') return 'NaN';
  return number(keepsBigInt && typeof value === 'bigint' ? value : convert(value), options);
};

const CONVERSIONS = {
  __proto__: null,
  s: asString,
  d: numeric(Number, true),
  i: numeric(parseInt, true),
  f: numeric(parseFloat, false),
  j: asJson,
  o: (value, options) => inspect(value, { ...options, showHidden: true, showProxy: true, depth: 4 }),
  O: inspect,
  c: () => '',
};

/** Gives the filled template, followed by the values that it did not use. */
function fillPlaceholders(args, options) {
  const template = args[0];
  let next = 1;
  let text = '';
  let copied = 0;
  for (let at = template.indexOf('%'); at !== -1; at = template.indexOf('%', at + 2)) {
    const letter = template[at + 1];
    const convert = next < args.length ? CONVERSIONS[letter] : undefined;
    if (letter !== '%' && convert === undefined) continue;
    text += template.slice(copied, at) + (letter === '%' ? '%' : convert(args[next++], options));
    copied = at + 2;
  }
  return [text + template.slice(copied), ...args.slice(next)];
}

module.exports = { fillPlaceholders };
