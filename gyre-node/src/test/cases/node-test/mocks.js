const { test } = require('node:test');
const log = require('./fixtures/without-times');

const counter = {
  value: 1,
  add(n) {
    return (this.value += n);
  },
};

test('functions and methods', (t) => {
  const sum = t.mock.fn((a, b) => a + b, () => 'replaced', { times: 1 });
  log(sum(1, 2), sum(1, 2));
  sum.mock.mockImplementationOnce(() => 'once');
  log(sum(), sum(3, 4), sum.mock.callCount(), sum.mock.calls[3].arguments, sum.mock.calls[3].result, sum.length);

  t.mock.method(counter, 'add');
  log(counter.add(2), counter.add.mock.calls[0].this === counter);
});

test('timers', async (t) => {
  log('restored', counter.add.mock);
  t.mock.timers.enable({ apis: ['setTimeout', 'setInterval', 'Date'], now: 1000 });
  setTimeout(log, 50, 'timeout');
  clearTimeout(setTimeout(log, 10, 'never'));
  const interval = setInterval(() => log('interval'), 20);
  const slept = require('node:timers/promises').setTimeout(3_600_000, 'an hour');
  t.mock.timers.tick(55);
  clearInterval(interval);
  log(Date.now(), new Date().toISOString());
  t.mock.timers.runAll();
  log(await slept, Date.now());
});

test('the real clock is back', () => log(Date.now() > 1e12));
