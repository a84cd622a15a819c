const { brandOf } = binding('engine.Values');
const { headed } = require('internal/inspect/views');

const FIRST_FRAME = '\n    at';
const FEWEST_FOLDED_FRAMES = 4;

/** A property of an error whose getters may throw. */
function read(error, key) {
  try {
    return error[key];
  } catch {
    return undefined;
  }
}

function summary(error) {
  try {
    return Error.prototype.toString.call(error);
  } catch {
    return Object.prototype.toString.call(error);
  }
}

function stackOf(error, inspection) {
  const stack = read(error, 'stack');
  if (!stack) return summary(error);
  if (typeof stack === 'string') return stack;
  return `${summary(error)}\n    ${inspection.within(error, () => inspection.nested(stack, 4))}`;
}

/** A subclass that sets no `name` has a stack that begins with its parent's. */
function withClassName(stack, subject) {
  const { className, value } = subject;
  const name = String(read(value, 'name') ?? className);
  const startsWithName = name.endsWith('Error') && stack.startsWith(name) && ':\n'.includes(stack[name.length] ?? ':');
  if (className !== null && !startsWithName) return stack;
  const written =
    className === null ? (/^(?:[A-Z][\w ()[\]-]+(?=:|\n {4}at)|[\w-]*Error$)/.exec(stack)?.[0] ?? '') : name;
  const title = subject.title(written || 'Error');
  if (title === name) return stack;
  return (title.includes(name) || className === null ? title : `${title} [${name}]`) + stack.slice(written.length);
}

/** Folds the run of frames that an error shares with its cause, keeping its two ends. */
function withoutFramesOfCause(frames, error, { stylize }) {
  const cause = read(error, 'cause');
  const stack = (brandOf(cause) === 'Error' || cause instanceof Error) && read(cause, 'stack');
  if (typeof stack !== 'string' || !stack.includes(FIRST_FRAME)) return frames;
  const causeFrames = stack.slice(stack.indexOf(FIRST_FRAME) + 1).split('\n');
  for (let start = 0; start < frames.length; start++) {
    const there = causeFrames.indexOf(frames[start]);
    let run = 0;
    while (there !== -1 && start + run < frames.length && frames[start + run] === causeFrames[there + run]) run++;
    if (run >= FEWEST_FOLDED_FRAMES) {
      const note = stylize(`    ... ${run - 2} lines matching cause stack trace ...`, 'undefined');
      return frames.toSpliced(start + 1, run - 2, note);
    }
  }
  return frames;
}

/** Dims the runtime's frames and the working directory, and underlines the names of packages. */
function colored(frame, { stylize }) {
  const dim = (text) => stylize(text, 'undefined');
  if (/^ {4}at (?:[^/\\(]+ \()?node:.+:\d+:\d+\)?$/.test(frame)) return dim(frame);
  const marked = frame.replace(/(?<=[/\\]node_modules[/\\])(?:@[^/\\]+[/\\])?[^/\\]+/g, (name) =>
    stylize(name, 'module'),
  );
  const directory = `${binding('Process').cwdOr('')}/`;
  if (directory === '/') return marked;
  const start = [`(file://${directory}`, `(${directory}`, `file://${directory}`, directory].find((s) =>
    marked.includes(s),
  );
  if (start === undefined) return marked;
  const dimmed = marked.replace(start, () => dim(start));
  return start[0] === '(' && dimmed.endsWith(')') ? dimmed.slice(0, -1) + dim(')') : dimmed;
}

function listedKeys(error, ownKeys, stack, showHidden) {
  const isInStack = (key) => {
    const text = read(error, key);
    return typeof text === 'string' ? stack.includes(text) : key === 'stack';
  };
  const keys = ownKeys.filter((key) => showHidden || !['name', 'message', 'stack'].includes(key) || !isInStack(key));
  // V8 makes the stack before the message.
  if (showHidden) keys.sort((a, b) => (b === 'stack') - (a === 'stack'));
  if (Object.hasOwn(error, 'cause') && !keys.includes('cause')) keys.push('cause');
  if (Object.hasOwn(error, 'errors') && Array.isArray(read(error, 'errors')) && !keys.includes('errors'))
    keys.push('errors');
  return keys;
}

function errorView(subject, ownKeys, inspection) {
  const { value: error } = subject;
  const { options, indentation } = inspection;
  const original = stackOf(error, inspection);
  const stack = withClassName(original, subject);
  // The message may itself quote frames.
  const message = read(error, 'message');
  const messageAt = typeof message === 'string' ? stack.indexOf(message) : -1;
  const framesAt = stack.indexOf(FIRST_FRAME, messageAt > 0 ? messageAt + message.length : 0);
  let text = `[${stack}]`;
  if (framesAt !== -1) {
    const frames = withoutFramesOfCause(stack.slice(framesAt + 1).split('\n'), error, options);
    text = [stack.slice(0, framesAt), ...(options.colors ? frames.map((f) => colored(f, options)) : frames)].join('\n');
  }
  const keys = listedKeys(error, ownKeys, original, options.showHidden);
  return headed(text.replaceAll('\n', `\n${' '.repeat(indentation)}`), keys);
}

module.exports = { errorView };
