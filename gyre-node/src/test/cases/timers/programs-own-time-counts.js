// Gyre keeps first calls off the timers' clock, but not those in which the program itself waits or works.
const { spawnSync } = require('child_process');
const { pbkdf2Sync } = require('crypto');
const { setImmediate: checkPhase } = require('timers/promises');
const vm = require('vm');

const SPIN = 'for (const end = Date.now() + 30; Date.now() < end; );';
const blockers = {
  'a script': () => vm.runInThisContext(SPIN),
  'a script with a time limit': () => vm.runInThisContext(SPIN, { timeout: 60_000 }),
  'a CommonJS module': () => new module.constructor('spin')._compile(SPIN, 'spin.js'),
  'an ES module': () => import(`data:text/javascript,${SPIN}`),
  'a child': () => spawnSync('sleep', ['0.03']),
  'a derived key': () => pbkdf2Sync('a', 'b', 100_000, 32, 'sha512'),
};

async function main() {
  for (const [name, block] of Object.entries(blockers)) {
    let fired = false;
    setTimeout(() => (fired = true), 15);
    await block();
    await checkPhase();
    await checkPhase();
    console.log(name, fired);
  }

  // Timers count whole milliseconds, so Node's too can be a fraction short.
  const [date, now] = [Date.now(), performance.now()];
  setTimeout(() => console.log('never early', Date.now() - date >= 19, performance.now() - now >= 19), 20);
  require('zlib');
}

main();
