const fs = require('fs');

fs.stat(__filename, function onStat() {
  console.log('file');
});
setTimeout(function onTimer() {
  console.log('timer');
}, 100);
setImmediate(function onImmediate() {
  console.log('immediate');
  process.nextTick(() => console.log('its tick'));
});
Promise.resolve().then(function onPromise() {
  console.log('promise');
});
process.nextTick(function onTick() {
  console.log('tick');
});
console.log('script');
