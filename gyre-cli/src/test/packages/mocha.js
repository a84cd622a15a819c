// mocha: a programmatic run of CommonJS and ES module spec files with hooks, retries, timeouts and uncaught errors.
const Mocha = require('mocha');
const fs = require('node:fs'),
  os = require('node:os'),
  path = require('node:path');
const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'mocha-'));
fs.writeFileSync(
  path.join(dir, 'cart.cjs'),
  `const assert = require('node:assert');
describe('cart', function () {
  let cart, tries = 0;
  beforeEach(() => { cart = [1, 2]; });
  after(() => console.log('after hook'));
  it('adds', () => assert.strictEqual(cart.push(3), 3));
  it('calls back', (done) => setTimeout(done, 2));
  it('retries', function () { this.retries(3); assert.ok(++tries === 3, 'not yet'); });
  it('compares', () => assert.deepStrictEqual({ cart }, { cart: [1, 3] }));
  it('times out', function (done) { this.timeout(20); });
  it('throws later', (done) => { setImmediate(() => { throw new RangeError('from a callback'); }); });
  it.skip('is pending', () => {});
});`,
);
fs.writeFileSync(
  path.join(dir, 'pay.mjs'),
  `import assert from 'node:assert/strict';
const limit = await Promise.resolve(100);
describe('pay', () => {
  it('rejects', () => assert.rejects(async () => { throw new Error('over ' + limit); }, /over 100/));
  it('fails', async () => { await null; throw new TypeError('declined'); });
});`,
);
function Reporter(runner) {
  runner
    .on('suite', (s) => s.title && console.log('suite', s.title))
    .on('pass', (t) => console.log('  pass', t.title, t.currentRetry()))
    .on('pending', (t) => console.log('  pending', t.title))
    .on('fail', (t, e) =>
      console.log(
        '  fail',
        t.title,
        e.name,
        e.code,
        e.uncaught === true,
        e.actual ? JSON.stringify([e.actual, e.expected]) : e.message.split('.')[0],
      ),
    );
}
const mocha = new Mocha({ reporter: Reporter, timeout: 30000 });
for (const f of ['cart.cjs', 'pay.mjs']) mocha.addFile(path.join(dir, f));
mocha
  .loadFilesAsync()
  .then(() => {
    const runner = mocha.run((failures) => {
      const { tests, passes, pending } = runner.stats;
      console.log({ tests, passes, pending, failures });
    });
  })
  .finally(() => fs.rmSync(dir, { recursive: true }));
