const fs = require('node:fs');
const { show, steady, write } = require('./fixtures/project');

const header = "const { before, describe, it, test } = require('node:test');\n";
write({
  'test/deep/results.js': `${header}console.log('printed');
describe('suite #1', () => {
  it('passes', (t) => t.diagnostic('a note'));
  it('fails <', () => { throw Object.assign(new TypeError('two\\nlines'), { code: 'E_MINE' }); });
  it.skip('skipped');
  it('unfinished', { todo: 'later' }, () => {});
});
test.only('marked');
describe('hooked', () => { before(() => { throw new RangeError('hook'); }); it('cancelled'); });`,
  'a.test.js': 'process.exitCode = 3;',
  'node_modules/b.test.js': 'process.exitCode = 4;',
  'testing.js': 'process.exitCode = 5;',
  'count.mjs': `export default async function* (events) {
  for await (const { type, data } of events) if (type === 'test:fail') yield data.details.error.failureType + '\\n';
}`,
});

const reporters = { spec: 'stdout', tap: 'tap', dot: 'dot', junit: 'xml', './count.mjs': 'custom' };
const choose = ([name, to]) => [`--test-reporter=${name}`, `--test-reporter-destination=${to}`];
show(['--test', '--no-warnings', '--test-concurrency=2', ...Object.entries(reporters).flatMap(choose)]);
for (const file of ['tap', 'dot', 'custom']) console.log(steady(fs.readFileSync(file, 'utf8')));
console.log(
  steady(fs.readFileSync('xml', 'utf8'))
    .match(/<(\/?test|failure|skipped|!--).*/g)
    .join('\n'),
);

show(['--test', 'absent.js']);

write({
  'leaves.js': `${header}describe('left', () => { it('ran'); it('exits', () => new Promise(() => setImmediate(process.exit))); });`,
});
show(['--test', 'leaves.js']);
