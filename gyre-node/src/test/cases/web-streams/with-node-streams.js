const { Readable, Writable, Duplex, PassThrough, addAbortSignal, isDisturbed, isErrored } = require('stream');
const { text } = require('stream/consumers');
const { finished, pipeline } = require('stream/promises');

async function main() {
  const web = Readable.toWeb(new PassThrough().end('bytes'));
  const over = finished(web);
  console.log(isDisturbed(web), await web.getReader().read(), isDisturbed(web), await over);

  const failing = new ReadableStream({ pull: (controller) => controller.error(new Error('from the web')) });
  await text(Readable.fromWeb(failing)).catch((error) => console.log(error.message, isErrored(failing)));

  const source = new Readable({ read() {} }).on('error', () => {});
  await Readable.toWeb(source).cancel(new Error('unwanted'));
  console.log(source.errored.message);

  const sink = new WritableStream({ write: (chunk) => console.log(chunk), close: () => console.log('closed') });
  await pipeline(Readable.from(['a', 'b']), Writable.fromWeb(sink));

  const refusing = new Writable({ highWaterMark: 1, write: (chunk, encoding, done) => setImmediate(done, new Error('full')) });
  await ReadableStream.from(['a', 'b'])
    .pipeTo(Writable.toWeb(refusing))
    .catch((error) => console.log(error.message));

  console.log(await text(Duplex.fromWeb(Duplex.toWeb(new PassThrough())).end('there and back')));

  const aborted = addAbortSignal(AbortSignal.abort(), new ReadableStream());
  await finished(aborted).catch((error) => console.log(error.name));
}

main();
