const { IN_BOTH, ONLY_ACTUAL, editScript } = require('internal/util/diff');
const { inspect } = require('internal/util/inspect');

const DIFF_HEADINGS = {
  deepStrictEqual: 'Expected values to be strictly deep-equal:',
  partialDeepStrictEqual: 'Expected values to be partially and strictly deep-equal:',
  strictEqual: 'Expected values to be strictly equal:',
};
const LONGEST_INLINE_PAIR = 12;
const LINES_OF_CONTEXT = 5;
const MOST_LINES = 50;

const isObject = (value) => typeof value === 'object' && value !== null;

/** An error without its stack, which would make any two differ. */
function withoutStack(error) {
  const copy = Object.assign(Object.create(Object.getPrototypeOf(error)), error);
  Object.defineProperty(copy, 'message', { value: error.message });
  if (Object.hasOwn(error, 'cause')) {
    Object.defineProperty(copy, 'cause', {
      value: error.cause instanceof Error ? withoutStack(error.cause) : error.cause,
    });
  }
  return copy;
}

function show(value) {
  return inspect(value, {
    compact: false,
    customInspect: false,
    depth: 1000,
    maxArrayLength: Infinity,
    showProxy: false,
    sorted: true,
    getters: true,
  });
}

function palette() {
  const on = require('internal/stdio').hasColors(2);
  const color = (code) => (text) => (on ? `\x1b[${code}m${text}\x1b[39m` : text);
  return { on, green: color(32), red: color(31), blue: color(34), gray: color(90) };
}

/** Keeps the start of each long run of shared lines, and its last line if a difference follows. */
function withoutLongRuns(steps, paint) {
  const lines = [];
  let run = [];
  let skipped = false;
  for (const [mark, text] of steps) {
    if (mark === IN_BOTH) {
      run.push(`  ${text}`);
      continue;
    }
    if (run.length > LINES_OF_CONTEXT + 2) {
      run.splice(LINES_OF_CONTEXT, run.length - LINES_OF_CONTEXT - 1, paint.blue('...'));
      skipped = true;
    }
    lines.push(...run, mark === ONLY_ACTUAL ? paint.green(`+ ${text}`) : paint.red(`- ${text}`));
    run = [];
  }
  return { body: [...lines, ...run.slice(0, LINES_OF_CONTEXT)].join('\n').trimEnd(), skipped };
}

/** Two one-line values above each other, with a caret under their first difference. */
function stacked(actual, expected, paint) {
  const body = `${paint.green('+')} ${actual}\n${paint.red('-')} ${expected}`;
  const columns = paint.on ? (process.stderr.columns ?? 80) : 80;
  let at = 0;
  while (at < actual.length && actual[at] === expected[at]) at++;
  const helps = actual.length + expected.length <= columns && at >= 3 && at < actual.length;
  return helps ? `${body}\n${' '.repeat(at + 2)}^` : body;
}

function firstLines(lines, diff, kept) {
  return (lines.length > MOST_LINES && diff !== 'full' ? [...lines.slice(0, kept), '...'] : lines).join('\n');
}

function describeDifference({ actual, expected, operator, diff, heading: given }) {
  const byReference =
    operator === 'strictEqual' && Object(actual) === actual && typeof actual === typeof expected && expected !== null;
  const heading = (usual) => String(given ?? '') || usual;
  const lead = heading(
    byReference ? 'Expected "actual" to be reference-equal to "expected":' : DIFF_HEADINGS[operator],
  );
  const [ours, theirs] = [show(actual), show(expected)];
  const paint = palette();
  const legend = `${paint.green('+ actual')} ${paint.red('- expected')}`;

  if (!ours.includes('\n') && !theirs.includes('\n') && !(isObject(actual) && isObject(expected))) {
    const quotes = [actual, expected].filter((value) => typeof value === 'string').length * 2;
    const isShort = ours.length + theirs.length - quotes <= LONGEST_INLINE_PAIR && !(actual === 0 && expected === 0);
    return isShort ? `${lead}\n\n${ours} !== ${theirs}\n` : `${lead}\n${legend}\n\n${stacked(ours, theirs, paint)}\n`;
  }
  if (ours === theirs) {
    const lines = ours.split('\n');
    const note = lines.length > MOST_LINES && diff !== 'full' ? '\n... Skipped lines' : '';
    const body = note ? `${lines.slice(0, MOST_LINES).join('\n')}\n...}` : ours;
    return `${heading('Values have same structure but are not reference-equal:')}${note}\n\n${body}\n`;
  }
  const withoutComma = (line) => (line.endsWith(',') ? line.slice(0, -1) : line);
  const steps = editScript(ours.split('\n'), theirs.split('\n'), isObject(actual) ? withoutComma : undefined);
  const { body, skipped } = withoutLongRuns(steps, paint);
  return `${lead}\n${legend}${skipped ? '\n... Skipped lines' : ''}\n\n${body}\n`;
}

function describeUnwantedEquality({ actual, operator, diff }) {
  let lead = 'Expected "actual" not to be strictly deep-equal to:';
  if (operator === 'notStrictEqual') {
    lead =
      Object(actual) === actual
        ? 'Expected "actual" not to be reference-equal to "expected":'
        : 'Expected "actual" to be strictly unequal to:';
  }
  const lines = show(actual).split('\n');
  if (lines.length === 1) return `${lead}${lines[0].length > 5 ? '\n\n' : ' '}${lines[0]}`;
  return `${lead}\n\n${firstLines(lines, diff, 46)}\n`;
}

function describeLooseFailure({ actual, expected, operator, diff }) {
  const clip = (text, most) => (text.length > most && diff !== 'full' ? `${text.slice(0, most - 3)}...` : text);
  const [ours, theirs] = [show(actual), show(expected)];
  if (operator === 'notDeepEqual' && ours === theirs) {
    return clip(`Expected "actual" not to be loosely deep-equal to:\n\n${ours}`, 1024);
  }
  if (operator !== 'deepEqual' && operator !== 'notDeepEqual')
    return `${clip(ours, 512)} ${operator} ${clip(theirs, 512)}`;
  const not = operator === 'notDeepEqual' ? 'not ' : '';
  return `Expected values ${not}to be loosely deep-equal:\n\n${clip(ours, 512)}\n\nshould ${not}loosely deep-equal\n\n${clip(theirs, 512)}`;
}

/** `heading` is the user's message, which stands above a diff. */
function describeFailure(failure) {
  const { actual, expected, operator } = failure;
  const areErrors = actual instanceof Error && expected instanceof Error && 'stack' in actual && 'stack' in expected;
  const shown = areErrors ? { ...failure, actual: withoutStack(actual), expected: withoutStack(expected) } : failure;
  if (Object.hasOwn(DIFF_HEADINGS, operator)) return describeDifference(shown);
  if (operator === 'notDeepStrictEqual' || operator === 'notStrictEqual') return describeUnwantedEquality(shown);
  return describeLooseFailure(shown);
}

module.exports = { DIFFED_OPERATORS: Object.keys(DIFF_HEADINGS), describeFailure };
