Promise.resolve().then(function onPromise() {
  console.log('promise 1');
  process.nextTick(() => console.log('tick from a promise'));
  Promise.resolve().then(() => console.log('promise 2'));
});

process.nextTick(function onTick() {
  console.log('tick 1');
  process.nextTick(() => console.log('tick 2'));
});
