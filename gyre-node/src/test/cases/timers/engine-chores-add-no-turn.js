// A growing heap makes V8 plan a collection for later. That must not keep the loop going for an unreferenced immediate.
const kept = Array.from({ length: 100_000 }, (_, i) => ({ name: `item ${i}` }));
setImmediate(() => console.log('a turn too many')).unref();
console.log(kept.length);
