const { brandOf, preview } = binding('engine.Values');
const { inspect } = require('internal/util/inspect');
const { displayWidth } = require('internal/util/terminal-text');

/** `rows[0]` is the header. A missing cell is blank. */
function draw(rows) {
  const widths = rows[0].map((_, i) => rows.reduce((widest, row) => Math.max(widest, displayWidth(row[i] ?? '')), 0));
  const rule = (left, middle, right) => left + widths.map((width) => '─'.repeat(width + 2)).join(middle) + right;
  const pad = (cell, width) => cell + ' '.repeat(width - displayWidth(cell));
  const [header, ...body] = rows.map((row) => `│ ${widths.map((width, i) => pad(row[i] ?? '', width)).join(' │ ')} │`);
  return [rule('┌', '┬', '┐'), header, rule('├', '┼', '┤'), ...body, rule('└', '┴', '┘')].join('\n');
}

function iterationRows(items, pairs, show) {
  const header = ['(iteration index)', ...(pairs ? ['Key'] : []), 'Values'];
  return [header, ...items.map((item, i) => [show(i), ...(pairs ? item : [item]).map(show)])];
}

function propertyRows(data, chosen, show) {
  const records = Object.entries(data);
  const isRecord = (value) => Object(value) === value;
  // An object, so that numbered columns come first.
  const columns = { __proto__: null };
  for (const [, value] of records) {
    for (const name of chosen ?? (isRecord(value) ? Object.keys(value) : [])) columns[name] = true;
  }
  const names = Object.keys(columns);
  const hasValues = chosen === undefined && records.some(([, value]) => !isRecord(value));
  const cellsOf = (value) =>
    isRecord(value)
      ? names.map((name) => (Object.hasOwn(value, name) ? show(value[name]) : ''))
      : [...names.map(() => ''), show(value)];
  return [
    ['(index)', ...names, ...(hasValues ? ['Values'] : [])],
    ...records.map(([key, value]) => [key, ...cellsOf(value)]),
  ];
}

function drawTable(data, columns, inspectOptions) {
  function show(value) {
    const isList = Array.isArray(value) || brandOf(value) === 'TypedArray';
    const isLarge = typeof value === 'object' && value !== null && !isList && Object.keys(value).length > 2;
    return inspect(value, { depth: isLarge ? -1 : 0, maxArrayLength: 3, breakLength: Infinity, ...inspectOptions });
  }
  const brand = brandOf(data);
  if (brand === 'Map' || brand === 'Set') return draw(iterationRows([...data], brand === 'Map', show));
  if (brand === 'MapIterator' || brand === 'SetIterator') {
    const { items, pairs } = preview(data);
    return draw(
      iterationRows(brand === 'SetIterator' && pairs ? items.flat() : items, brand === 'MapIterator' && pairs, show),
    );
  }
  return draw(propertyRows(data, columns, show));
}

module.exports = { drawTable };
