// The text that tells a user of a fatal error.
const { isBuiltin } = require('internal/builtin-names');

const WIDEST_EXCERPT = 160;

function excerpt([file, line, column, text]) {
  // A minified file is all one line.
  const start = text.length > WIDEST_EXCERPT ? Math.max(0, column - WIDEST_EXCERPT / 2) : 0;
  const indent = text.slice(start, column - 1).replace(/[^\t]/g, ' ');
  return `${file}:${line}\n${text.slice(start, start + WIDEST_EXCERPT).trimEnd()}\n${indent}^\n\n`;
}

function show(error) {
  if (typeof error === 'string') return error;
  try {
    const colors = require('internal/stdio').hasColors(2);
    return require('internal/util/inspect').inspect(error, { colors, customInspect: false, depth: 5 });
  } catch {
    // A getter of the error threw.
    return Object.prototype.toString.call(error);
  }
}

function hint(error, location) {
  const name = error instanceof ReferenceError && /^(\w+) is not defined$/.exec(error.message)?.[1];
  if (!name || !binding('Profile').hasNodeApi) return '';
  const inModule = location?.[0].startsWith('file:');
  if (isBuiltin(name) && !(inModule && name === 'module')) {
    const statement = inModule ? `import ${name} from 'node:${name}';` : `const ${name} = require('node:${name}');`;
    return `\nHint: ${name} is a module, not a global. Add: ${statement}\n`;
  }
  if (inModule && ['require', 'module', 'exports', '__dirname', '__filename'].includes(name)) {
    return `\nHint: this file is an ES module, where ${name} does not exist. Use import, export and import.meta.\n`;
  }
  return '';
}

function thrownAt(frames = []) {
  const lines = frames.map(([name, ...place]) => `    at ${name ? `${name} (${place.join(':')})` : place.join(':')}\n`);
  return lines.length === 0 ? '' : `Thrown at:\n${lines.join('')}`;
}

function inOriginalSource(error, location) {
  if (!require.isLoaded('internal/source-maps/registry') || !process.sourceMapsEnabled) return location;
  return require('internal/source-maps/stacks').originalLocation(error, location);
}

const withExcerpt = new WeakSet();

/** Starts the stack with the line that failed, as `vm` does. */
exports.addExcerpt = (error) => {
  const location = withExcerpt.has(error) ? undefined : require.locateError(error);
  if (location && typeof error.stack === 'string' && Reflect.set(error, 'stack', excerpt(location) + error.stack)) {
    withExcerpt.add(error);
  }
};

exports.describe = (error, location, trace) => {
  const place = inOriginalSource(error, location);
  const heading = place && !withExcerpt.has(error) ? excerpt(place) : '';
  return `${heading}${show(error)}\n${thrownAt(trace)}${hint(error, location)}`;
};
