const { before, describe, it, test } = require('node:test');
require('./fixtures/without-times');

test('throws', () => {
  throw new TypeError('wrong');
});
test('fails through a child', (t) => t.test('child', () => Promise.reject(5)));
test('is too slow', { timeout: 1 }, (t) => new Promise((resolve) => t.signal.addEventListener('abort', resolve)));
test('breaks its plan', (t) => t.plan(1));
test('throws later', (_t, _done) => {
  setImmediate(() => {
    throw new Error('from an immediate');
  });
});
describe('has a broken hook', () => {
  before(() => {
    throw new Error('in the hook');
  });
  it('never runs', () => {});
});
test('still runs', () => {});
