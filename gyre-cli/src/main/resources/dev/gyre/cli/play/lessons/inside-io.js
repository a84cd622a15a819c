require('fs').stat(__filename, function onStat() {
  setTimeout(() => console.log('timer'), 0);
  setImmediate(() => console.log('immediate'));

  const end = Date.now() + 5;
  while (Date.now() < end);
});
