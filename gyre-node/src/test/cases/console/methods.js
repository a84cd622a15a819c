const { Console } = require('node:console');

console.log('plain', 1, -0, true, null, undefined, 2n);
console.log('%s is %d%%', 'it', 100, 'sure');
console.log();
console.group('group');
console.info({ list: Array(30).fill('entry') });
console.groupEnd();
console.count();
console.count();
console.dir({ a: { b: { c: 1 } } }, { depth: 0 });
console.table([{ name: '汉字', size: 1 }, { name: 'ascii', 2: [1, 2, 3, 4] }, 'loose']);
console.table(new Map([['key', { a: 1 }]]));

const lines = [];
const stream = { write: (text) => lines.push(text), removeListener() {} };
const { log, assert } = new Console({ stdout: stream, colorMode: true, ignoreErrors: false });
log('colored', 1);
assert(false, 'with %s', 'details');
console.log(lines, console instanceof Console);
