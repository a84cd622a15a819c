const { hasColors } = require('internal/stdio');
const { outcomeOf } = require('internal/test/tally');

const [RED, GREEN, YELLOW, BLUE, GRAY] = [31, 32, 33, 34, 90];

const paint = (code, text) => (hasColors(1) ? `\x1b[${code}m${text}\x1b[39m` : text);
const coverageTable = ({ summary }) => require('internal/test/coverage/table').coverageTable(summary);
const indented = (nesting, line) => `${'  '.repeat(nesting)}${line}\n`;

/** The words after a result, such as SKIP, with the test's own reason if it gave one. */
function directiveOf({ skip, todo, expectFailure }) {
  const [mark, label] = skip ? [skip, 'SKIP'] : todo ? [todo, 'TODO'] : [expectFailure, 'EXPECTED FAILURE'];
  return mark ? { label, reason: typeof mark === 'string' ? mark : undefined } : undefined;
}

function styleOf(result) {
  if (result.details.error) return result.todo ? ['⚠', YELLOW] : ['✖', RED];
  return outcomeOf(result) === 'skipped' ? ['﹣', GRAY] : ['✔', GREEN];
}

function resultLine(result) {
  const [symbol, color] = styleOf(result);
  const millis = result.details.duration_ms;
  const directive = directiveOf(result);
  return (
    paint(color, `${symbol} ${result.name}`) +
    (millis ? ` ${paint(GRAY, `(${millis}ms)`)}` : '') +
    (directive ? ` # ${directive.reason ?? directive.label}` : '')
  );
}

function failureText(result) {
  const error = require('util').inspect(result.details.error.cause, { colors: hasColors(1), breakLength: Infinity });
  return `${resultLine(result)}\n  ${error.replaceAll('\n', '\n  ')}\n`;
}

function placeLine({ file, line, column }) {
  return file ? `test at ${require('path').relative(process.cwd(), file)}:${line}:${column}\n` : '';
}

class Format {
  /** The headings of the tests that have started, by nesting. One is printed only if a child follows. */
  #headings = [];
  #failures = [];

  event(type, data) {
    switch (type) {
      case 'test:start':
        this.#headings[data.nesting] = indented(data.nesting, `▶ ${data.name}`);
        return '';
      case 'test:pass':
      case 'test:fail': {
        if (type === 'test:fail' && data.details.error.failureType !== 'subtestsFailed') this.#failures.push(data);
        const headings = this.#headings.splice(0).slice(0, data.nesting);
        return headings.join('') + indented(data.nesting, resultLine(data));
      }
      case 'test:diagnostic':
        return indented(data.nesting, paint(BLUE, `ℹ ${data.message}`));
      case 'test:coverage':
        return coverageTable(data)
          .map((line) => indented(0, paint(BLUE, `ℹ ${line}`)))
          .join('');
      case 'test:stdout':
      case 'test:stderr':
        return data.message;
      default:
        return '';
    }
  }

  end() {
    if (this.#failures.every((result) => result.todo)) return '';
    const failures = this.#failures.map((result) => `\n${placeLine(result)}${failureText(result)}`);
    return `\n${paint(RED, '✖ failing tests:')}\n${failures.join('')}`;
  }
}

module.exports = { Format, GREEN, RED, coverageTable, directiveOf, failureText, paint };
