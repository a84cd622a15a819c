const { format, formatWithOptions, stripVTControlCharacters, styleText } = require('node:util');

class Named {
  toString() {
    return 'named';
  }
}
const cycle = {};
cycle.self = cycle;

for (const value of ['12.5px', -0, 5n, null, Symbol('s'), { a: { b: 1 } }, [7], new Named(), new Date(0)]) {
  console.log(format('%s | %d | %i | %f | %O', value, value, value, value, value));
}
console.log(format('%j %j %j', { a: 1 }, cycle, undefined), format('%o', [1]));
console.log([format('100%'), format('%%'), format('%% %s'), format('%%s %s', 1), format('%s %s', 1), format('%x %c!', 'css', 2)]);
console.log([format(), format(1, 'a', ['b']), formatWithOptions({ colors: true }, '%d', 1, 2)]);

const styled = styleText(['bold', 'red'], `a ${styleText('green', 'b', { validateStream: false })} c`, { validateStream: false });
console.log([styled, stripVTControlCharacters(`${styled}\x1b]8;;https://example.com\x07link\x1b[2K`)]);
