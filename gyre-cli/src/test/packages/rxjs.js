// rxjs: schedulers against the event loop, higher-order operators, retry, events, async iterables, virtual time.
const rx = require('rxjs');
const { EventEmitter } = require('node:events');
const show = async (label, source) =>
  console.log(label, JSON.stringify(await rx.lastValueFrom(source.pipe(rx.toArray()))));
(async () => {
  await show(
    'schedulers',
    rx.merge(
      rx.scheduled(['async'], rx.asyncScheduler),
      rx.scheduled(['asap'], rx.asapScheduler),
      rx.from(Promise.resolve('promise')),
      rx.scheduled(['queue'], rx.queueScheduler),
      rx.of('sync'),
    ),
  );
  await show(
    'interval',
    rx.interval(2).pipe(
      rx.take(7),
      rx.scan((a, b) => a + b),
      rx.bufferCount(3),
    ),
  );
  await show('concatMap', rx.of(9, 1, 5).pipe(rx.concatMap((ms) => rx.timer(ms).pipe(rx.map(() => ms)))));
  await show('switchMap', rx.of('a', 'ab', 'abc').pipe(rx.switchMap((q) => rx.of(`result ${q}`).pipe(rx.delay(3)))));
  let tries = 0;
  await show(
    'retry',
    rx
      .defer(async () => {
        if (++tries < 3) throw new Error('flaky');
        return tries;
      })
      .pipe(rx.retry({ count: 5, delay: 2 })),
  );
  await show(
    'timeout',
    rx.NEVER.pipe(
      rx.timeout(5),
      rx.catchError((e) => rx.of(e.name)),
    ),
  );
  const bus = new EventEmitter();
  setImmediate(() => {
    for (const v of [1, 1, 2, 2, 3]) bus.emit('v', v);
    bus.emit('end');
  });
  await show('events', rx.fromEvent(bus, 'v').pipe(rx.distinctUntilChanged(), rx.takeUntil(rx.fromEvent(bus, 'end'))));
  console.log('listeners left', bus.listenerCount('v'));
  async function* numbers() {
    for (let i = 1; i <= 3000; i++) yield i;
  }
  await show(
    'groupBy',
    rx.from(numbers()).pipe(
      rx.groupBy((n) => n % 3),
      rx.mergeMap((g) => g.pipe(rx.reduce((a, b) => a + b))),
    ),
  );
  const clock = new rx.VirtualTimeScheduler();
  rx.of(0, 10, 100, 105, 300)
    .pipe(
      rx.mergeMap((t) => rx.timer(t, clock).pipe(rx.map(() => t))),
      rx.debounceTime(50, clock),
    )
    .subscribe((v) => console.log('debounced', v, 'at frame', clock.now()));
  clock.flush();
  process.once('uncaughtException', (e) => console.log('reported later:', e.message));
  rx.throwError(() => new Error('nobody listens')).subscribe();
  console.log('subscribed');
})();
