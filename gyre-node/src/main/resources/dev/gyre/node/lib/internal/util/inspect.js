const { untimedAtFirst } = require('internal/first-call');
const { showPrimitive } = require('internal/inspect/primitives');
const { lazyProperties } = require('internal/lazy');
const { keys } = Object;

const defaults = Object.seal({
  showHidden: false,
  depth: 2,
  colors: false,
  customInspect: true,
  showProxy: false,
  maxArrayLength: 100,
  maxStringLength: 10000,
  breakLength: 80,
  compact: 3,
  sorted: false,
  getters: false,
  numericSeparator: false,
});

const plain = (text) => text;

function colored(text, style) {
  const codes = inspect.colors[inspect.styles[style]];
  return codes ? `\x1b[${codes[0]}m${text}\x1b[${codes[1]}m` : text;
}

const showObject = untimedAtFirst((value, options) => {
  const { Inspection } = require('internal/inspect/inspection');
  return new Inspection(options, inspect).show(value);
});

/** Also takes the old form, `inspect(value, showHidden, depth, colors)`. */
function inspect(value, given, ...positional) {
  const options = { stylize: plain, ...defaults };
  if (positional[0] !== undefined) options.depth = positional[0];
  if (positional[1] !== undefined) options.colors = positional[1];
  if (typeof given === 'boolean') options.showHidden = given;
  else if (given) for (const key of keys(given)) options[key] = given[key];
  if (options.colors) options.stylize = colored;
  if (options.maxArrayLength === null) options.maxArrayLength = Infinity;
  if (options.maxStringLength === null) options.maxStringLength = Infinity;

  if (Object(value) !== value) return showPrimitive(value, options, 0);
  return showObject(value, options);
}

inspect.custom = Symbol.for('nodejs.util.inspect.custom');
Object.defineProperty(inspect, 'defaultOptions', {
  get: () => defaults,
  set(options) {
    require('internal/validators').validateObject(options, 'options');
    Object.assign(defaults, options);
  },
});
lazyProperties(
  inspect,
  {
    colors: () => require('internal/inspect/colors').colors,
    styles: () => require('internal/inspect/colors').styles,
  },
  { enumerable: true },
);

function joinArguments(options, args) {
  const hasPlaceholders = args.length > 1 && typeof args[0] === 'string' && args[0].includes('%');
  const parts = hasPlaceholders ? require('internal/util/placeholders').fillPlaceholders(args, options) : args;
  return parts.map((part) => (typeof part === 'string' ? part : inspect(part, options))).join(' ');
}

function format(...args) {
  return joinArguments(undefined, args);
}

function formatWithOptions(inspectOptions, ...args) {
  if (typeof inspectOptions !== 'object' || inspectOptions === null) {
    throw require('internal/errors').invalidArgType('inspectOptions', 'object', inspectOptions);
  }
  return joinArguments(inspectOptions, args);
}

module.exports = { inspect, format, formatWithOptions };
require('internal/console/hooks').inspectDefaults = defaults;
