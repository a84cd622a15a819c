const fs = require('fs');
const path = require('path');
const { Readable } = require('stream');
const { tree } = require('./fixtures/scratch');

tree('a.js', 'b.ts', '.hidden.js', 'lib/c.js', 'lib/c.test.js', 'lib/v1/d.js', 'lib/v10/e.js', 'node_modules/m/i.js', 'odd [1]/f (2).js');

for (const pattern of ['*.js', '.*', '**/*.js', 'lib/**', '*/', '*.{js,ts}', 'lib/v{1..10..9}/?.js', 'lib/!(*.test).js', '[!a]*.[[:alpha:]]s', 'lib/v+([0-9])/../c.js', 'odd*/*', 'missing/**', './lib//c.js']) {
  console.log(pattern, fs.globSync(pattern).sort());
}
console.log(fs.globSync('**/*.js', { exclude: ['node_modules', '**/v*/**'] }).sort());
console.log(fs.globSync('**/*.js', { exclude: (name) => name === 'lib' || name === 'm' }).sort());
console.log(fs.globSync(['*', '*.js'], { cwd: 'odd [1]', withFileTypes: true }).map((entry) => [entry.name, entry.isFile()]));
console.log(['a/b', 'a', 'a/', 'a/.b', 'a/b/c'].map((name) => [path.matchesGlob(name, 'a/*'), path.matchesGlob(name, 'a/**')].join()));
Readable.from(fs.promises.glob('lib/*/*')).toArray().then((found) => console.log(found.sort()));
