// What arrives after standard input is paused belongs to a child that inherits it, on the portable backend too.
const { spawn, spawnSync } = require('child_process');
const { once } = require('events');
const { setImmediate: nextTurn } = require('timers/promises');

async function handOver() {
  await once(process.stdin, 'data');
  for (let turn = 0; turn < 3; turn++) await nextTurn();
  process.stdin.pause();
  await nextTurn();
  console.log('paused');
  spawnSync('cat', { stdio: 'inherit' });
}

async function feed() {
  const flags = process.versions.java ? ['--backend', 'nio'] : [];
  const child = spawn(process.execPath, [...flags, __filename, 'child'], { stdio: ['pipe', 'pipe', 'inherit'] });
  child.stdin.write('first');
  child.stdout.once('data', () => child.stdin.end('second\n'));
  child.stdout.pipe(process.stdout);
}

if (process.argv[2] === 'child') handOver();
else feed();
