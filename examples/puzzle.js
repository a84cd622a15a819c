// Every queue at once. Guess the order, run it, and then ask why: ./gyre trace examples/puzzle.js
const { readFile } = require('node:fs');

console.log('script starts');

setTimeout(() => {
  console.log('timer');
  Promise.resolve().then(() => console.log('promise from the timer'));
  process.nextTick(() => console.log('tick from the timer'));
}, 1);

setImmediate(() => {
  console.log('first immediate');
  process.nextTick(() => console.log('tick from the first immediate'));
});
setImmediate(() => console.log('second immediate'));

readFile(__filename, () => {
  console.log('file read');
  setTimeout(() => console.log('timer from the file callback'), 0);
  setImmediate(() => console.log('immediate from the file callback'));
});

(async () => {
  console.log('async function starts');
  await null;
  console.log('after await');
})();
queueMicrotask(() => console.log('microtask'));
process.nextTick(() => console.log('tick'));

// Without this wait, the timer and the immediates could come in either order.
for (const end = Date.now() + 5; Date.now() < end;);
console.log('script ends');
