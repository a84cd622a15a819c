const fs = require('fs');

fs.readFile(__filename, function onRead() {
  console.log('readFile');
});
fs.stat(__filename, function onStat() {
  console.log('stat');
});
