// From poll, the check phase always comes before the timers.
require('fs').stat(__filename, function onStat() {
  setTimeout(() => console.log('timer'), 0);
  setImmediate(() => console.log('immediate'));
});
