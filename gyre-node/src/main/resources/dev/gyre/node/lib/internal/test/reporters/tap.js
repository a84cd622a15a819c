// TAP 13, with each result's details as a block of YAML.
const { coverageTable, directiveOf } = require('internal/test/reporters/spec');
const { inspect, types } = require('util');

const ESCAPES = { '\\': '\\\\', '#': '\\#', '\n': '\\n', '\r': '\\r', '\t': '\\t', '\f': '\\f', '\v': '\\v' };
const escape = (text) => text.replace(/[\\#\n\r\t\f\v]/g, (character) => ESCAPES[character]);
const indent = (lines) => lines.map((line) => `  ${line}`);
const block = (key, lines) => [`${key}: |-`, ...indent(lines)];

function yaml(key, value, ancestors = []) {
  if (value === undefined) return [];
  if (value === null) return [`${key}: ~`];
  if (typeof value === 'string' && value.includes('\n')) return block(key, value.split(/\r?\n/));
  if (typeof value !== 'object' || types.isDate(value) || types.isRegExp(value))
    return [`${key}: ${inspect(value, { breakLength: Infinity })}`];
  if (ancestors.includes(value)) return [`${key}: <Circular>`];
  return [`${key}:`, ...indent(fields(value, [...ancestors, value]))];
}

const fields = (object, ancestors) =>
  Object.entries(object).flatMap(([key, value]) =>
    yaml(/^[\w$ -]+$/.test(key) ? key : JSON.stringify(key), value, ancestors),
  );

function errorLines({ cause, code, message, ...others }) {
  const thrown = cause instanceof Error ? cause : {};
  const { name, expected, actual, operator } = thrown;
  const frames = [...String(thrown.stack).matchAll(/^ {4}at (.*)$/gm)].map((match) => match[1]);
  return [
    ...fields({ ...others, error: message, code: thrown.code ?? code }),
    ...fields({ name: name === 'Error' ? undefined : name, expected, actual, operator }),
    ...(frames.length > 0 ? block('stack', frames) : []),
  ];
}

function resultLines(result) {
  const { error, duration_ms, type } = result.details;
  const { label, reason } = directiveOf(result) ?? {};
  const directive = (label ? ` # ${label}` : '') + (reason ? ` ${escape(reason)}` : '');
  const location = error && result.file && `${result.file}:${result.line}:${result.column}`;
  return [
    `${error ? 'not ok' : 'ok'} ${result.testNumber} - ${escape(result.name)}${directive}`,
    ...indent(['---', ...fields({ duration_ms, type, location }), ...(error ? errorLines(error) : []), '...']),
  ];
}

function linesOf(type, data) {
  switch (type) {
    case 'test:start':
      return [`# Subtest: ${escape(data.name)}`];
    case 'test:pass':
    case 'test:fail':
      return resultLines(data);
    case 'test:plan':
      return [`1..${data.count}`];
    case 'test:diagnostic':
      return [`# ${escape(data.message)}`];
    case 'test:coverage':
      return coverageTable(data).map((line) => `# ${escape(line)}`);
    case 'test:stdout':
    case 'test:stderr':
      return (data.message.match(/[^\r\n]+/g) ?? []).map((line) => `# ${escape(line)}`);
    default:
      return [];
  }
}

exports.Format = class {
  #heading = 'TAP version 13\n';

  event(type, data) {
    const lines = linesOf(type, data).map((line) => `${'    '.repeat(data.nesting ?? 0)}${line}\n`);
    const text = this.#heading + lines.join('');
    this.#heading = '';
    return text;
  }

  end() {
    return this.#heading;
  }
};
