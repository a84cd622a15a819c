// Each queue is emptied before the other gets its turn.
queueMicrotask(function first() {
  console.log('microtask 1');
  process.nextTick(() => console.log('tick from a microtask'));
  queueMicrotask(() => console.log('microtask 2'));
});

process.nextTick(function second() {
  console.log('tick 1');
  process.nextTick(() => console.log('tick 2'));
});
