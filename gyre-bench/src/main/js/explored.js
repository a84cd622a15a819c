// A small program with very many legal orders, none of which fails.
const fs = require('node:fs');

let done = 0;
for (let i = 0; i < 8; i++) {
  fs.stat(__filename, () => done++);
  setTimeout(() => done++, i);
}
process.on('exit', () => console.log(done));
