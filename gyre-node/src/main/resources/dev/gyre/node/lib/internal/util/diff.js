const ONLY_ACTUAL = 1;
const ONLY_EXPECTED = -1;
const IN_BOTH = 0;

/**
 * The shortest edit script, as pairs of a mark and an item, by Myers's greedy search. Each path remembers the one it
 * grew from, so the winner is read backwards with no table of past rounds.
 */
function editScript(actual, expected, same = Object.is) {
  const furthest = new Map([[1, { x: 0 }]]);
  for (let edits = 0; ; edits++) {
    for (let diagonal = -edits; diagonal <= edits; diagonal += 2) {
      const [left, above] = [furthest.get(diagonal - 1), furthest.get(diagonal + 1)];
      const takesExpected = diagonal === -edits || (diagonal !== edits && left.x < above.x);
      const from = takesExpected ? above : left;
      const start = takesExpected ? from.x : from.x + 1;
      let x = start;
      while (x < actual.length && x - diagonal < expected.length && same(actual[x], expected[x - diagonal])) x++;
      const path = { x, start, diagonal, takesExpected, from: edits === 0 ? undefined : from };
      if (x >= actual.length && x - diagonal >= expected.length) return stepsOf(path, actual, expected);
      furthest.set(diagonal, path);
    }
  }
}

function stepsOf(last, actual, expected) {
  const steps = [];
  for (let path = last; path; path = path.from) {
    for (let x = path.x - 1; x >= path.start; x--) {
      // Items that count as the same may differ by a trailing comma, which is kept.
      const [ours, theirs] = [actual[x], expected[x - path.diagonal]];
      steps.push([IN_BOTH, theirs.length > ours.length ? theirs : ours]);
    }
    if (!path.from) break;
    steps.push(
      path.takesExpected
        ? [ONLY_EXPECTED, expected[path.start - path.diagonal - 1]]
        : [ONLY_ACTUAL, actual[path.start - 1]],
    );
  }
  return steps.reverse();
}

function diff(actual, expected) {
  if (actual === expected) return [];
  const { validateString } = require('internal/validators');
  for (const [name, value] of Object.entries({ actual, expected })) {
    if (Array.isArray(value)) value.forEach((item, i) => validateString(item, `${name}[${i}]`));
    else validateString(value, name);
  }
  return editScript(actual, expected);
}

module.exports = { IN_BOTH, ONLY_ACTUAL, diff, editScript };
