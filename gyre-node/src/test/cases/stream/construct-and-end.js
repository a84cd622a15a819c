const { once } = require('events');
const { Duplex, Transform, Writable } = require('stream');

async function main() {
  const transform = new Transform({
    construct(done) {
      this.push('header');
      done();
    },
    transform: (chunk, _encoding, done) => done(null, chunk),
  });
  transform.write('early');
  process.nextTick(() => transform.end('late'));
  console.log((await transform.toArray()).join(''));

  const duplex = new Duplex({
    construct: (done) => setImmediate(done),
    read() {
      this.push(null);
    },
    write(chunk, _encoding, done) {
      console.log('wrote', String(chunk));
      done();
    },
  });
  await once(duplex.resume().end('queued'), 'close');

  for (const failing of ['write', 'final']) {
    const writable = new Writable({
      write: (_chunk, _encoding, done) => done(),
      [failing]: (...args) => args.at(-1)(new Error(failing)),
    });
    writable.end('text', (error) => console.log('end', error.message));
    writable.on('error', (error) => console.log('error', error.message));
    await new Promise((resolve) => writable.on('close', resolve));
  }
}

main();
