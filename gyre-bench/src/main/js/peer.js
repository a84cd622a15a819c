// The benchmarks in JavaScript. Each but the server prints one figure, from the last of its rounds.
const ROUNDS = 3;
const STRIDE = 7919;

const cpuNanos = () => (process.cpuUsage().user + process.cpuUsage().system) * 1000;
const wallNanos = () => Number(process.hrtime.bigint());

async function lastOfRounds(clock, count, round) {
  let start;
  for (let i = 0; i < ROUNDS; i++) {
    start = clock();
    await new Promise(round);
  }
  console.log((clock() - start) / count);
}

const benchmarks = {
  timers: (count) =>
    lastOfRounds(cpuNanos, count, (done) => {
      let left = count;
      const fired = () => --left === 0 && done();
      for (let i = 0; i < count; i++) setTimeout(fired, 1 + ((i * STRIDE) % 1000));
    }),

  restart(count) {
    const timers = Array.from({ length: count }, () => setTimeout(() => {}, 3_600_000).unref());
    lastOfRounds(wallNanos, count, (done) => {
      for (let i = 0, next = 0; i < count; i++, next = (next + STRIDE) % count) timers[next].refresh();
      done();
    });
  },

  turn: (count) =>
    lastOfRounds(wallNanos, count, (done) => {
      let left = count;
      const step = () => (--left === 0 ? done() : setImmediate(step));
      setImmediate(step);
    }),

  numeric(count) {
    const sumOfRoots = (terms) => {
      let sum = 0;
      for (let i = 1; i <= terms; i++) sum += Math.sqrt(i) * (i % 7);
      return sum;
    };
    const BATCH = 100_000;
    lastOfRounds(wallNanos, count, (done) => {
      let total = 0;
      for (let i = 0; i < count / BATCH; i++) total += sumOfRoots(BATCH + (i & 1));
      done(total);
    });
  },

  serve() {
    const reply = Buffer.from('HTTP/1.1 200 OK\r\nContent-Length: 5\r\n\r\nhello');
    const server = require('node:net').createServer({ noDelay: true }, (socket) => {
      socket.on('data', () => socket.write(reply)).on('error', () => socket.destroy());
    });
    server.listen({ port: 0, host: '127.0.0.1', backlog: 4096 }, () => console.log(String(server.address().port)));
  },
};

benchmarks[process.argv[2]](Number(process.argv[3]));
