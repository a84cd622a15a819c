// JUnit's XML. A test that has children is a <testsuite>.
const { inspect, stripVTControlCharacters } = require('util');

const ENTITIES = { '&': '&amp;', '<': '&lt;', '"': '&quot;', '\n': '&#10;', ']]>': ']]&gt;' };

/** XML has no way to write most control characters. */
const writable = (value) =>
  stripVTControlCharacters(String(value)).replace(/[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu, '\ufffd');
const escape = (value, special) => writable(value).replace(special, (found) => ENTITIES[found]);

/** The lines of an element. `text` is kept apart so that it is not indented. */
function element(tag, attributes, children = []) {
  const pairs = Object.entries(attributes).filter(([, value]) => value !== undefined);
  const opening = `<${tag}${pairs.map(([key, value]) => ` ${key}="${escape(value, /[&<"\n]/g)}"`).join('')}`;
  if (children.length === 0) return [`${opening}/>`];
  return [`${opening}>`, ...children.map((line) => (line.text === undefined ? `\t${line}` : line)), `</${tag}>`];
}

const secondsOf = (result) => (result.details.duration_ms / 1000).toFixed(6);

function testCase(result) {
  const { name, file, skip, todo } = result;
  const { error } = result.details;
  const children = [];
  if (skip || todo) children.push(...element('skipped', { type: skip ? 'skipped' : 'todo', message: skip || todo }));
  if (error) {
    const text = escape(inspect(error, { breakLength: Infinity }), /[&<]|]]>/g);
    children.push(...element('failure', { type: error.failureType, message: error.message.trim() }, [{ text }]));
  }
  const attributes = { name, time: secondsOf(result), classname: 'test', file, failure: error?.message };
  return element('testcase', attributes, children);
}

function testSuite(result, { results, lines }) {
  const { error } = result.details;
  // A failure of its own, as in a hook, would otherwise show nowhere.
  const own = error && !results.some((child) => child.details.error) ? [result] : [];
  const all = [...results, ...own];
  const attributes = {
    name: result.name,
    time: secondsOf(result),
    disabled: 0,
    errors: 0,
    tests: all.length,
    failures: all.filter((child) => child.details.error).length,
    skipped: all.filter((child) => child.skip || child.todo).length,
    hostname: require('os').hostname(),
  };
  return element('testsuite', attributes, [...lines, ...own.flatMap(testCase)]);
}

exports.Format = class {
  /** By nesting, what has been reported and has yet to meet its parent. */
  #levels = [];

  #level(nesting) {
    return (this.#levels[nesting] ??= { results: [], lines: [] });
  }

  /** A process that ends inside a suite leaves results that will meet no parent. */
  #adoptOrphans(nesting) {
    for (const { lines } of this.#levels.splice(nesting + 1).filter(Boolean))
      for (const line of lines) this.#level(nesting).lines.push(line);
  }

  event(type, data) {
    if (type === 'test:start') {
      this.#adoptOrphans(data.nesting);
    } else if (type === 'test:pass' || type === 'test:fail') {
      const children = this.#levels.splice(data.nesting + 1).filter(Boolean);
      const inside = { results: children.flatMap((l) => l.results), lines: children.flatMap((l) => l.lines) };
      const level = this.#level(data.nesting);
      level.results.push(data);
      for (const line of children.length > 0 ? testSuite(data, inside) : testCase(data)) level.lines.push(line);
    } else if (type === 'test:diagnostic') {
      this.#level(data.nesting).lines.push(`<!-- ${writable(data.message).replaceAll('--', '&#45;&#45;')} -->`);
    }
    return '';
  }

  end() {
    this.#adoptOrphans(0);
    const lines = element('testsuites', {}, this.#level(0).lines).map((line) => line.text ?? line);
    return `<?xml version="1.0" encoding="utf-8"?>\n${lines.join('\n')}\n`;
  }
};
