const { spawn } = require('node:child_process');
const fs = require('node:fs');
const { steady, write } = require('./fixtures/project');

write({
  'main.mjs': "import value from './lib/value.cjs'; console.log(value);",
  'lib/value.cjs': "module.exports = 'first';",
});
const edits = [
  () => write({ 'lib/value.cjs': 'module.exports = (;' }),
  () => {
    write({ 'lib/saved': "module.exports = 'replaced';" });
    fs.renameSync('lib/saved', 'lib/value.cjs');
  },
  () => watcher.kill(),
];

const watcher = spawn(process.execPath, ['--watch', 'main.mjs'], { stdio: ['ignore', 'pipe', 'ignore'] });
require('node:readline')
  .createInterface(watcher.stdout)
  .on('line', (line) => {
    console.log(steady(line));
    if (line.includes('Waiting for file changes')) edits.shift()();
  });
watcher.on('close', (code, signal) => console.log(code, signal));
