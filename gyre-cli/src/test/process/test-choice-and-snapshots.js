const fs = require('node:fs');
const { show, steady, write } = require('./fixtures/project');

const header = "const { before, describe, it, test } = require('node:test');\n";
write({
  'names.js': `${header}describe('A', async () => { await new Promise(setImmediate); it('x'); it('y'); describe('B', () => it('z')); });
describe('empty', () => {});
test('top', async (t) => { await t.test('kept'); await t.test('q'); });`,
  'only.js': `${header}test('unmarked'); describe('suite', () => { it('unmarked'); it.only('marked'); });
test.only('hangs', () => new Promise(() => setInterval(() => {}, 1000)));`,
  'snap.js': `${header}describe('A', () => it('x', (t) => { t.assert.snapshot({ b: '\`\${x}\\\\' }); t.assert.snapshot(process.env.V); }));`,
});

show(['--test-name-pattern=A y', '--test-name-pattern=/TOP/i', '--test-skip-pattern=^q', 'names.js']);
show(['--test-update-snapshots', 'snap.js'], { env: { ...process.env, V: 'one' } });
console.log(fs.readFileSync('snap.js.snapshot', 'utf8'));

const { run } = require('node:test');
const { dot, spec } = require('node:test/reporters');
(async () => {
  const options = { files: ['only.js'], only: true, timeout: 30, forceExit: true };
  console.log(steady((await run(options).compose(spec).toArray()).join('')));
  for (const V of ['one', 'two']) {
    const results = run({ files: ['snap.js'], env: { ...process.env, V } });
    results.on('test:summary', ({ success, counts }) => console.log(success, { ...counts }));
    console.log((await results.compose(dot).toArray()).join('').split('\n')[0]);
  }
})();
