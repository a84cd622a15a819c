/* global native */
// Finds the place in the program's text that an error or a call belongs to.

const PARTS_OF_FRAME = 6;
const DEEPEST_CALL = 32;
const UNFINISHED =
  /^(Unexpected end of input|Unterminated template|Missing catch or finally|missing \) after|Missing })/;

const isProgramFile = (file) => Boolean(file) && !file.startsWith('node:') && !file.startsWith('<');
const lineOf = (text, line) => text.split(/\r\n|[\n\r\u2028\u2029]/, line)[line - 1] ?? '';

/** Gives the file, line, column and text of the line, from the first frame that is the program's. */
function locate(error) {
  if (Object(error) !== error || !Error.isError(error)) return undefined;
  const made = native.placeOf(error);
  if (isProgramFile(made[0])) return made;
  const stack = Object.getOwnPropertyDescriptor(error, 'stack') && error.stack;
  if (typeof stack !== 'string') return undefined;
  for (const [, file, line, column] of stack.matchAll(/^ {4}at (?:[^(\n]*\()?(.+):(\d+):(\d+)\)?$/gm)) {
    if (native.sources.has(file)) return [file, Number(line), Number(column), lineOf(native.sources.get(file), line)];
  }
  return undefined;
}

function callSiteOf(callee) {
  const { prepareStackTrace, stackTraceLimit } = Error;
  const holder = {};
  try {
    Error.prepareStackTrace = (_, sites) => sites[0];
    Error.stackTraceLimit = 1;
    Error.captureStackTrace(holder, callee);
    return holder.stack;
  } finally {
    Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  }
}

/** V8 points at the last name before the arguments. The call starts with that name's chain, and ends with them. */
function callAt(line, column) {
  const start = column - /(?:[\w$]+(?:\?\.|\.|(?=\[)|$)|\[[^\]]*\]\.?)*$/.exec(line.slice(0, column))[0].length;
  let depth = 0;
  for (const token of line.slice(column).matchAll(/(['"`])(?:\\.|(?!\1).)*\1|[()]/g)) {
    if (token[0] === '(') depth++;
    else if (token[0] === ')' && --depth === 0) return line.slice(start, column + token.index + 1);
  }
  return line.slice(start);
}

function firstLineOfCall(callee) {
  const site = callSiteOf(callee);
  if (!isProgramFile(site?.getFileName())) return undefined;
  const frames = native.stack(DEEPEST_CALL);
  for (let at = 0; at < frames.length; at += PARTS_OF_FRAME) {
    const [, file, line, column, , text] = frames.slice(at, at + PARTS_OF_FRAME);
    if (file === site.getFileName() && line === site.getLineNumber() && column === site.getColumnNumber()) {
      return callAt(lineOf(text, line), column - 1);
    }
  }
  return undefined;
}

function takeThrowTrace(value) {
  const parts = native.takeThrowFrames(value);
  const frames = [];
  for (let at = 0; at < parts.length; at += PARTS_OF_FRAME) frames.push(parts.slice(at, at + 4));
  return frames;
}

/** V8 tells only by its wording, and by whether it stopped at the end of the text. */
function isUnfinished(error) {
  if (!Error.isError(error) || error.name !== 'SyntaxError') return false;
  if (/^Unexpected end|^Unterminated template/.test(error.message)) return true;
  const [, , column, text] = native.placeOf(error);
  const rest = text.slice(column - 1).trim();
  if (error.message === 'Invalid or unexpected token') return rest.startsWith('/*') || rest === '';
  return UNFINISHED.test(error.message) && /^([\w$]*|\S|(['"`]).*\2)$/.test(rest);
}

return { firstLineOfCall, isUnfinished, locate, takeThrowTrace };
