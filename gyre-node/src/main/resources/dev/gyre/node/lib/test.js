const { lazyProperties } = require('internal/lazy');
const { currentParent } = require('internal/test/harness');
const { HOOKS, Suite, Test } = require('internal/test/test');

function declarer(Kind) {
  const declare = (mark) =>
    function test(...args) {
      return currentParent().declare(Kind, args, test, mark);
    };
  const marked = ['expectFailure', 'skip', 'todo', 'only'].map((mark) => [mark, declare({ [mark]: true })]);
  return Object.assign(declare({}), Object.fromEntries(marked));
}

const test = declarer(Test);
const suite = declarer(Suite);
for (const kind of HOOKS) test[kind] = (fn, options) => currentParent().addHook(kind, fn, options);

module.exports = Object.assign(test, {
  describe: suite,
  it: test,
  run: (options) => require('internal/test/run').run(options),
  suite,
  test,
  assert: { register: require('internal/test/context').registerAssertion },
});
lazyProperties(test, {
  mock: () => new (require('internal/test/mock').MockTracker)(),
  snapshot: () => require('internal/test/snapshots').settings,
});
