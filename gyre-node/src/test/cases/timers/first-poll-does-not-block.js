// So an unreferenced immediate runs at once, not when the timer wakes the loop.
const timer = setTimeout(() => console.log('the timer woke the loop'), 60_000);
setImmediate(() => {
  console.log('immediate');
  clearTimeout(timer);
}).unref();
