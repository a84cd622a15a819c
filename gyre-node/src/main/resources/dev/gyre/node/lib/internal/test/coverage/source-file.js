// One file's lines, functions and branches, summed over the processes that ran it.
const DIRECTIVE = /\/\* node:coverage (?:(disable|enable)|ignore next(?: (\d+))?) \*\//;

const contains = (outer, inner) => outer.start <= inner.start && inner.end <= outer.end;
const keyOf = ({ start, end }) => `${start} ${end}`;
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const byPlace = (a, b) => a.start - b.start || b.end - a.end;

function linesOf(text) {
  let [start, isDisabled, toIgnore] = [0, false, 0];
  return text.split(/(?<=\n)/).map((whole, index) => {
    const end = start + whole.replace(/\r?\n$/, '').length;
    const line = { number: index + 1, start, end, count: 0, isIgnored: isDisabled || toIgnore-- > 0 };
    const [directive, mode, amount] = DIRECTIVE.exec(whole) ?? [];
    if (mode) isDisabled = mode === 'disable';
    else if (directive) toIgnore = Number(amount ?? 1);
    start += whole.length;
    return line;
  });
}

/** How often each of `spans` ran: as often as the innermost range around it. Both lists are in order of place. */
function countsWithin(ranges, spans) {
  const open = [];
  let next = 0;
  return spans.map((span) => {
    while (next < ranges.length && ranges[next].start <= span.start) open.push(ranges[next++]);
    while (open.length > 0 && open.at(-1).end < span.start) open.pop();
    return open.findLast((range) => contains(range, span))?.count ?? 0;
  });
}

class SourceFile {
  #lines;
  /** For each time that the file was loaded, its ranges. */
  #runs = [];

  constructor(path, text) {
    this.path = path;
    this.#lines = linesOf(text);
  }

  /** Both count from 0. A column is kept within its line. */
  offsetOf(line, column) {
    const { start, end } = this.#lines[Math.min(line, this.#lines.length - 1)];
    return Math.min(start + column, end);
  }

  /** A range has `start`, `end`, `count` and `isBranch`, and a function's has its `name`. */
  add(ranges) {
    this.#runs.push(ranges.toSorted(byPlace));
  }

  #indexAt(offset) {
    let [low, high] = [0, this.#lines.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (this.#lines[middle].start <= offset) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  #totals(spans) {
    const counts = this.#runs.map((ranges) => countsWithin(ranges, spans));
    return spans.map((span, index) => ({ ...span, count: sum(counts.map((ofRun) => ofRun[index])) }));
  }

  #distinct(isWanted) {
    const ranges = this.#runs.flat().filter(isWanted);
    return this.#totals([...new Map(ranges.map((range) => [keyOf(range), range])).values()].sort(byPlace));
  }

  #isCovered({ start, end, count }) {
    return count > 0 || this.#lines.slice(this.#indexAt(start), this.#indexAt(end) + 1).every((line) => line.isIgnored);
  }

  /** The file's entry in a `test:coverage` event, but for the percentages. */
  describe() {
    const lineOf = (range) => this.#indexAt(range.start) + 1;
    const lines = this.#totals(this.#lines);
    const functions = this.#distinct((range) => range.name !== undefined);
    // As in Node, a block that V8 listed only for being missed is no branch once another process has run it.
    const listedAsRun = new Set(this.#runs.flatMap((ranges) => ranges.filter((range) => range.count > 0).map(keyOf)));
    const branches = this.#distinct((range) => range.isBranch).filter(
      (range) => range.count === 0 || listedAsRun.has(keyOf(range)),
    );
    return {
      path: this.path,
      totalLineCount: lines.length,
      totalBranchCount: branches.length,
      totalFunctionCount: functions.length,
      coveredLineCount: lines.filter((line) => line.count > 0 || line.isIgnored).length,
      coveredBranchCount: branches.filter((range) => this.#isCovered(range)).length,
      coveredFunctionCount: functions.filter((range) => this.#isCovered(range)).length,
      functions: functions.map((range) => ({ name: range.name, count: range.count, line: lineOf(range) })),
      branches: branches.map((range) => ({ line: lineOf(range), count: range.count })),
      lines: lines.filter((line) => !line.isIgnored).map(({ number, count }) => ({ line: number, count })),
    };
  }
}

module.exports = { SourceFile, sum };
