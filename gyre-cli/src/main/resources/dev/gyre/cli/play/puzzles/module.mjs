// A module's body is itself a microtask. Untick "ES module" and run it again.
process.nextTick(() => console.log('tick'));
queueMicrotask(() => console.log('microtask'));
console.log('body');
