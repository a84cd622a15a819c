const { describe, it, test } = require('node:test');
const log = require('./fixtures/without-times');

test('unmarked', () => log('never'));
describe('suite', () => {
  it('unmarked', () => log('never'));
  it.only('marked', () => log('marked in a suite'));
});
describe.only('marked suite', () => {
  it('unmarked', () => log('all of a marked suite'));
});
