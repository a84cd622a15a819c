const ONLY_ACTUAL = 1;
const ONLY_EXPECTED = -1;
const IN_BOTH = 0;

/** Pairs of a mark and an item. Items with the same `keyOf` count as the same, and the longer is kept. */
function editScript(actual, expected, keyOf = (item) => item) {
  const marks = binding('util.Diff').marks(
    Array.prototype.map.call(actual, keyOf),
    Array.prototype.map.call(expected, keyOf),
  );
  const steps = [];
  for (let i = 0, x = 0, y = 0; i < marks.length; i++) {
    if (marks[i] === '+') steps.push([ONLY_ACTUAL, actual[x++]]);
    else if (marks[i] === '-') steps.push([ONLY_EXPECTED, expected[y++]]);
    else {
      steps.push([IN_BOTH, expected[y].length > actual[x].length ? expected[y] : actual[x]]);
      x++;
      y++;
    }
  }
  return steps;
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
