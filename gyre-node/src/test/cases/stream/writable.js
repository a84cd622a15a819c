const { Writable, Duplex, getDefaultHighWaterMark } = require('stream');

const nextTurn = () => new Promise(setImmediate);

async function main() {
  console.log(getDefaultHighWaterMark(false), getDefaultHighWaterMark(true));

  // A write that is over at once leaves no back-pressure, however large.
  const quick = new Writable({ highWaterMark: 1, write: (chunk, encoding, done) => done(console.log(chunk)) });
  quick.on('drain', () => console.log('needless drain')).on('finish', () => console.log('finish'));
  console.log(quick.write(new Uint16Array([1, 2])), quick.writableNeedDrain);
  process.nextTick(console.log, 'tick before end');
  quick.end((error) => console.log('ended', error));
  await nextTurn();

  const slow = new Writable({ highWaterMark: 2, write: (chunk, encoding, done) => process.nextTick(done) });
  slow.on('finish', () => console.log('finish'));
  console.log(slow.write('a'));
  console.log(
    slow.write('b', (error) => {
      console.log('written', error);
      process.nextTick(console.log, 'tick before finish');
    }),
  );
  slow.end();
  await nextTurn();

  const stuck = new Duplex({ read() {}, write() {} });
  stuck.cork();
  stuck.write('a', (error) => console.log('buffered write', error.code));
  stuck.destroy();
  await nextTurn();

  const constructed = new Writable({
    construct: (done) => done(),
    write: (chunk, encoding, done) => done(console.log('write after construct')),
  });
  constructed.write('a');
  process.nextTick(() => process.nextTick(() => process.nextTick(console.log, 'third tick')));
  await nextTurn();
  await constructed[Symbol.asyncDispose]();
  console.log(constructed.errored.name, constructed.closed);
}

main();
