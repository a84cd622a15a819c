// Puts the entries of one object on lines. Every constant here is fixed by what Node prints.

const GAP = ', '.length;
const MOST_UNGROUPED_ENTRIES = 6;
const MOST_COLUMNS = 15;
// A character is about this much taller than wide, and the grid aims at a square.
const CHARACTER_ASPECT = 2.5;

function fitsOneLine(entries, reserved, heading, { breakLength, colors }) {
  let length = reserved + entries.length;
  for (const entry of entries) {
    length += colors ? entry.replace(/\x1b\[\d\d?m/g, '').length : entry.length;
    if (length > breakLength) return false;
  }
  return length <= breakLength && !heading.includes('\n');
}

function columnCount(widths, entryCount, options, indentation) {
  const cell = widths.reduce((a, b) => Math.max(a, b), 0) + GAP;
  const total = widths.reduce((sum, width) => sum + width + GAP, 0);
  const evenEnough = total / cell > 5 || cell - GAP <= 6;
  if (cell * 3 + indentation >= options.breakLength || !evenEnough) return 1;
  const typicalCell = Math.max(cell - 3 - Math.sqrt(cell - total / entryCount), 1);
  const square = Math.round(Math.sqrt(CHARACTER_ASPECT * typicalCell * widths.length) / typicalCell);
  return Math.min(square, Math.floor((options.breakLength - indentation) / cell), options.compact * 4, MOST_COLUMNS);
}

/** The rows of a grid of short entries, or the entries themselves where a grid would not help. */
function inRows(entries, list, options, indentation) {
  const { displayWidth } = require('internal/util/terminal-text');
  const cells = entries.length > options.maxArrayLength ? entries.slice(0, -1) : entries;
  const widths = cells.map(displayWidth);
  const columns = columnCount(widths, entries.length, options, indentation);
  if (columns <= 1) return entries;

  const columnWidths = new Array(columns).fill(0);
  widths.forEach((width, i) => (columnWidths[i % columns] = Math.max(columnWidths[i % columns], width)));
  const alignsRight = entries.every((_, i) => typeof list[i] === 'number' || typeof list[i] === 'bigint');
  const rows = [];
  let row = '';
  cells.forEach((cell, i) => {
    const padding = ' '.repeat(columnWidths[i % columns] - widths[i]);
    row += alignsRight ? padding + cell : cell;
    if ((i + 1) % columns === 0 || i === cells.length - 1) {
      rows.push(row);
      row = '';
    } else {
      row += alignsRight ? ', ' : `, ${padding}`;
    }
  });
  return rows.concat(entries.slice(cells.length));
}

/** The layout of `compact: true`, which keeps the braces on the entries' lines. */
function legacyLayout({ heading, open, close }, entries, options, indentation) {
  const opening = heading ? `${open} ${heading}` : open;
  if (fitsOneLine(entries, 0, heading, options)) return `${opening} ${entries.join(', ')} ${close}`;
  const newline = `\n${' '.repeat(indentation + 2)}`;
  return `${opening}${opening.length === 1 ? ' ' : newline}${entries.join(`,${newline}`)} ${close}`;
}

/** `height` is how many levels below this one the last object shown lies. */
function layOut(view, entries, options, indentation, height) {
  if (options.compact === true) return legacyLayout(view, entries, options, indentation);
  const { heading, open, close, list } = view;
  const opening = heading ? `${heading} ${open}` : open;
  let lines = entries;
  if (typeof options.compact === 'number' && options.compact >= 1) {
    if (list && entries.length > MOST_UNGROUPED_ENTRIES) lines = inRows(entries, list, options, indentation);
    const reserved = lines.length + indentation + open.length + heading.length + 10;
    if (height < options.compact && lines.length === entries.length && fitsOneLine(lines, reserved, heading, options)) {
      const line = lines.join(', ');
      if (!line.includes('\n')) return `${opening} ${line} ${close}`;
    }
  }
  const newline = `\n${' '.repeat(indentation)}`;
  // Not `join`, which would copy the text of a deep object again at every level.
  const body = lines.reduce((text, line, i) => (i === 0 ? line : `${text},${newline}  ${line}`), '');
  return `${opening}${newline}  ${body}${newline}${close}`;
}

module.exports = { layOut };
