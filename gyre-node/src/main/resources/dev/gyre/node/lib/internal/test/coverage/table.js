// The table of coverage that the spec and tap reporters print.
const { relative } = require('path');

const HEADINGS = ['file', 'line %', 'branch %', 'funcs %', 'uncovered lines'];
const NO_FIGURES = ['', '', '', ''];

const percentages = (counts) =>
  ['Line', 'Branch', 'Function'].map((kind) => counts[`covered${kind}Percent`].toFixed(2));

function uncovered(lines) {
  const stretches = [];
  for (const { line } of lines.filter(({ count }) => count === 0)) {
    if (stretches.at(-1)?.last === line - 1) stretches.at(-1).last = line;
    else stretches.push({ first: line, last: line });
  }
  return stretches.map(({ first, last }) => (first === last ? first : `${first}-${last}`)).join(' ');
}

/** A row for each file, below one for each of its folders. */
function rowsOf({ files, workingDirectory }) {
  let before = [];
  return files.flatMap((file) => {
    const names = relative(workingDirectory, file.path).split('/');
    const firstNew = names.findIndex((name, depth) => name !== before[depth]);
    before = names;
    return names
      .map((name, depth) => [
        ' '.repeat(depth) + name,
        ...(depth === names.length - 1 ? [...percentages(file), uncovered(file.lines)] : NO_FIGURES),
      ])
      .slice(firstNew);
  });
}

/** Gives its lines. */
exports.coverageTable = (summary) => {
  const rows = rowsOf(summary);
  const totals = ['all files', ...percentages(summary.totals), ''];
  const widths = HEADINGS.map((_, column) =>
    [HEADINGS, totals, ...rows].reduce((most, row) => Math.max(most, row[column].length), 0),
  );
  const format = ([name, ...cells]) =>
    [name.padEnd(widths[0]), ...cells.slice(0, 3).map((cell, i) => cell.padStart(widths[i + 1])), cells[3]].join(' | ');
  const rule = '-'.repeat(widths.reduce((total, width) => total + width + 3, -2));
  const table = [rule, format(HEADINGS), rule, ...rows.map(format), rule, format(totals), rule];
  return ['start of coverage report', ...table, 'end of coverage report'];
};
