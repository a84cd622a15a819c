const { test } = require('node:test');
require('./fixtures/without-times');

function assertInEachMicrotask(t) {
  let left = 10;
  const again = () => {
    t.assert.ok(true);
    if (--left > 0) queueMicrotask(again);
  };
  queueMicrotask(again);
}

test('a plan counts what follows a return', (t) => {
  t.plan(4);
  assertInEachMicrotask(t);
});

test('and what follows a callback', (t, done) => {
  t.plan(3);
  setImmediate(() => {
    done();
    assertInEachMicrotask(t);
  });
});
