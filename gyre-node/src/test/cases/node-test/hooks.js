const { after, afterEach, before, beforeEach, describe, it, test } = require('node:test');
const log = require('./fixtures/without-times');

before(() => log('file before'));
after(() => log('file after'));

describe('outer', () => {
  before(async () => log('outer before'));
  after(() => log('outer after'));
  beforeEach((t) => log('outer beforeEach', t.name));
  afterEach((t) => log('outer afterEach', t.name));
  it('first', (t) => log('running', t.fullName));
  describe('inner', () => {
    beforeEach((t) => log('inner beforeEach', t.name));
    afterEach((t) => log('inner afterEach', t.name));
    it('second', (_t, done) => setImmediate(done));
    it.skip('skipped', () => log('never'));
  });
});

test('parent', async (t) => {
  t.plan(3);
  t.after(() => log('parent after'));
  t.assert.equal(1, 1);
  await t.test('child', (child) => child.diagnostic('a note'));
  await t.test('unfinished work', { todo: 'next week' }, () => {});
});
