// Every program that prints loads this file, so all that `console.log('text')` does not need is elsewhere.

const hooks = require('internal/console/hooks');
const stdio = require('internal/stdio');

const STATE = Symbol('console state');
const PRINTERS = { log: 1, info: 1, debug: 1, warn: 2, error: 2 };
const OTHERS =
  'dir time timeEnd timeLog trace assert clear count countReset group groupEnd table dirxml groupCollapsed';

/** The text of values that need no inspection, else undefined. */
function plainText(args, state, fd) {
  let text = '';
  for (let i = 0; i < args.length; i++) {
    const value = args[i];
    if (typeof value === 'string') {
      if (i === 0 && args.length > 1 && value.includes('%')) return undefined;
    } else if (typeof value === 'number' || typeof value === 'boolean' || value == null) {
      if (hooks.inspectDefaults || state.options || Object.is(value, -0) || stdio.hasColors(fd)) return undefined;
    } else {
      return undefined;
    }
    text = i === 0 ? `${value}` : `${text} ${value}`;
  }
  return text;
}

/** Where one console writes, and what it remembers. Standard output is 1, and standard error 2. */
class ConsoleState {
  indent = '';
  counts = new Map();
  /** The streams that replace the standard ones, by descriptor. */
  streams = [];
  /** The checked options of `new Console`. */
  options;

  inspectOptions(fd) {
    if (this.options || this.streams[fd]) return require('internal/console/streams').inspectOptions(this, fd);
    return stdio.hasColors(fd) ? { colors: true } : {};
  }

  format(fd, args) {
    const plain = this.streams[fd] ? undefined : plainText(args, this, fd);
    return plain ?? require('internal/util/inspect').formatWithOptions(this.inspectOptions(fd), ...args);
  }

  writeLine(fd, text) {
    const line = `${this.indent ? this.indent + text.replaceAll('\n', `\n${this.indent}`) : text}\n`;
    if (this.streams[fd]) require('internal/console/streams').write(this, fd, line);
    else stdio.write(fd, line);
  }
}

function Console(stdout, stderr, ignoreErrors) {
  if (!(this instanceof Console)) return new Console(stdout, stderr, ignoreErrors);
  const state = new ConsoleState();
  require('internal/console/streams').configure(state, stdout, stderr, ignoreErrors);
  furnish(this, state);
}

for (const name in PRINTERS) {
  Console.prototype[name] = {
    [name](...args) {
      if (this === exports) hooks.mirror?.(name, args);
      hooks.publish?.(name, args);
      this[STATE].writeLine(PRINTERS[name], this[STATE].format(PRINTERS[name], args));
    },
  }[name];
}
for (const name of OTHERS.split(' ')) {
  Console.prototype[name] = {
    [name](...args) {
      if (this === exports) hooks.mirror?.(name, args);
      require('internal/console/methods')[name](this, this[STATE], args);
    },
  }[name];
}
Object.defineProperty(Console, Symbol.hasInstance, {
  value: (object) => object?.[STATE] !== undefined || Object.prototype.isPrototypeOf.call(Console.prototype, object),
});

/** Gives a console its state, and methods that work when detached from it. */
function furnish(target, state, methods = target) {
  const hidden = (value) => ({ value, writable: true, configurable: true });
  const stream = (fd, name) => ({
    get: () => state.streams[fd] ?? process[name],
    set: (value) => void (state.streams[fd] = value),
    configurable: true,
  });
  Object.defineProperties(target, {
    [STATE]: hidden(state),
    [Symbol.toStringTag]: { value: 'console', configurable: true },
    _times: hidden(new Map()),
    _stdout: stream(1, 'stdout'),
    _stderr: stream(2, 'stderr'),
  });
  for (const name of Object.keys(Console.prototype)) {
    target[name] = Object.defineProperty(methods[name].bind(target), 'name', { value: name });
  }
}

furnish(exports, new ConsoleState(), Console.prototype);
exports.Console = Console;
// As in Node, these report only to the inspector's clients.
for (const name of ['profile', 'profileEnd', 'timeStamp']) {
  exports[name] = { [name]: (...args) => void hooks.mirror?.(name, args) }[name];
}
