// Only on: v8
// Spreading 100,000 items into a call works.
const items = Array.from({ length: 100000 }, (_, index) => index);
const copy = [];
copy.push(...items);
console.log(copy.length, Math.max(...items));
