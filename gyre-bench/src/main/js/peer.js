// The benchmarks in JavaScript: peer.js WORK COUNT SECONDS. It repeats a round of COUNT operations for SECONDS, and
// prints the nanoseconds for one in each round, with the seconds that had passed by the round's end.
const fs = require('node:fs');
const net = require('node:net');

const FEWEST_ROUNDS = 3;
const STRIDE = 7919;
const [work, count, seconds] = [process.argv[2], Number(process.argv[3]), Number(process.argv[4])];

const cpuNanos = () => Object.values(process.cpuUsage()).reduce((sum, micros) => sum + micros * 1000, 0);
const wallNanos = () => Number(process.hrtime.bigint());

async function repeat(clock, round) {
  for (let i = 0; i < FEWEST_ROUNDS || process.uptime() < seconds; i++) {
    const start = clock();
    await new Promise(round);
    console.log(`${(clock() - start) / count} ${process.uptime()}`);
  }
}

const chainOf = (schedule) => (done) => {
  let left = count;
  const step = () => (--left === 0 ? done() : schedule(step));
  schedule(step);
};

function sumOfRoots(terms) {
  let sum = 0;
  for (let i = 1; i <= terms; i++) sum += Math.sqrt(i) * (i % 7);
  return sum;
}

const benchmarks = {
  timers: () =>
    repeat(cpuNanos, (done) => {
      let left = count;
      const fired = () => --left === 0 && done();
      for (let i = 0; i < count; i++) setTimeout(fired, 1 + ((i * STRIDE) % 1000));
    }),

  restart() {
    const timers = Array.from({ length: count }, () => setTimeout(() => {}, 3_600_000).unref());
    repeat(wallNanos, (done) => {
      for (let i = 0, next = 0; i < count; i++, next = (next + STRIDE) % count) timers[next].refresh();
      done();
    });
  },

  turn: () => repeat(cpuNanos, chainOf(setImmediate)),

  tick: () => repeat(wallNanos, chainOf(process.nextTick)),

  await: () =>
    repeat(wallNanos, async (done) => {
      for (let i = 0; i < count; i++) await i;
      done();
    }),

  numeric: () =>
    repeat(wallNanos, (done) => {
      const BATCH = 100_000;
      let total = 0;
      for (let i = 0; i < count / BATCH; i++) total += sumOfRoots(BATCH + (i & 1));
      done(total);
    }),

  /** COUNT is in KiB. The file is sparse, so that no disk is measured. */
  async pipe() {
    const folder = fs.mkdtempSync(`${require('node:os').tmpdir()}/gyre-bench-`);
    const file = `${folder}/zeros`;
    fs.writeFileSync(file, '');
    fs.truncateSync(file, count * 1024);
    const server = net.createServer((socket) => fs.createReadStream(file).pipe(socket));
    await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
    await repeat(wallNanos, (done) => net.connect(server.address().port, '127.0.0.1').on('end', done).resume());
    server.close();
    fs.rmSync(folder, { recursive: true });
  },
};

benchmarks[work]();
