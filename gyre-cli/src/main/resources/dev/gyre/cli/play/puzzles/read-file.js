// Open, stat, read and close: each is a trip to the pool, and needs a turn.
const fs = require('fs');

fs.readFile(__filename, function onRead(error, data) {
  console.log(error ?? `read ${data.length} bytes`);
});
fs.stat(__filename, function onStat() {
  console.log('stat, asked for later, is one trip');
});
