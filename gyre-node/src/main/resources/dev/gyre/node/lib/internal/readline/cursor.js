// The control sequences that move a terminal's cursor. Positions count from zero.

const step = (distance, back, forth) => (distance ? `\x1b[${Math.abs(distance)}${distance < 0 ? back : forth}` : '');

module.exports = {
  CLEAR_BELOW: '\x1b[0J',
  by: (dx, dy) => step(dx, 'D', 'C') + step(dy, 'A', 'B'),
  to: (x, y) => (typeof y === 'number' ? `\x1b[${y + 1};${x + 1}H` : `\x1b[${x + 1}G`),
  clearLine: (direction) => `\x1b[${direction < 0 ? 1 : direction > 0 ? 0 : 2}K`,
};
