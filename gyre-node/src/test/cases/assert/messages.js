const assert = require('node:assert');

const thrower = (value) => () => {
  throw value;
};
const counting = (length, last) => [...Array(length).keys(), last];

const failures = [
  () => assert(1 > 2),
  () => assert.strict.ok(null, 'mine'),
  () => assert.ok(0, new RangeError('my own error')),
  () => assert.fail(),
  () => assert.equal(1, 2),
  () => assert.strictEqual(1, '1'),
  () => assert.strictEqual(0, -0),
  () => assert.strictEqual('hello world', 'hello wurld', 'a heading'),
  () => assert.strictEqual({}, {}),
  () => assert.strictEqual({}, 1),
  () => assert.strictEqual(thrower(1), thrower(2)),
  () => assert.strictEqual('one line of text\n'.repeat(6), 'one line of text\n'.repeat(5)),
  () => assert.notStrictEqual(1, 1),
  () => assert.deepEqual({ a: 1 }, { a: 2 }),
  () => assert.deepStrictEqual({ a: 1, c: [1, 2] }, { a: 1, b: 2, c: [1] }),
  () => assert.deepStrictEqual([], {}),
  () => assert.deepStrictEqual(/a/, /b/),
  () => assert.deepStrictEqual(counting(5, 'a'), counting(5, 'b')),
  () => assert.deepStrictEqual(counting(6, 'a'), counting(6, 'b')),
  () => assert.deepStrictEqual(counting(7, 'a'), counting(7, 'b')),
  () => assert.deepStrictEqual(new Map([[1, 2]]), new Map([[1, 3]])),
  () => assert.deepStrictEqual(new TypeError('a'), new RangeError('a')),
  () => assert.notDeepStrictEqual([1], [1]),
  () => assert.partialDeepStrictEqual({ a: 1, b: 2 }, { a: 2 }),
  () => assert.match('abc', /x/),
  () => assert.doesNotMatch('abc', /b/),
  () => assert.throws(() => {}, TypeError, 'a note'),
  () => assert.throws(thrower(new TypeError('x')), RangeError),
  () => assert.throws(thrower(new TypeError('x')), { name: 'TypeError', message: /y/, code: 1 }),
  () => assert.throws(thrower(new TypeError('x')), function isMine() { return 'yes'; }),
  () => assert.throws(thrower(new Error('same')), 'same'),
  () => assert.doesNotThrow(thrower(new Error('x'))),
  () => assert.ifError(new Error('passed on')),
  () => assert.rejects(async () => {}),
  () => assert.rejects(() => 1),
  () => assert.doesNotReject(Promise.reject(new Error('x'))),
];

(async () => {
  for (const failure of failures) {
    try {
      await failure();
      console.log('did not fail');
    } catch ({ name, code, operator, generatedMessage, message }) {
      console.log(`${name} ${code} ${operator} ${generatedMessage}\n${message}`);
    }
  }
})();

const count = (length, from) => Array.from({ length }, (_, i) => from + i);
try {
  assert.deepStrictEqual(count(1500, 0), count(1500, 10_000));
} catch ({ message }) {
  console.log(message.length, JSON.stringify([message.slice(0, 90), message.slice(-30)]));
}
