process.nextTick(() => console.log('tick'));
queueMicrotask(() => console.log('microtask'));
console.log('body');
