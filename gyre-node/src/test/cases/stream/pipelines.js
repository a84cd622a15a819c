const { Readable, Writable, Transform, PassThrough, duplexPair, compose } = require('stream');
const { text, json } = require('stream/consumers');
const { pipeline, finished } = require('stream/promises');

async function* shout(source) {
  for await (const chunk of source) yield String(chunk).toUpperCase();
}

async function main() {
  console.log(await pipeline(Readable.from(['a', 'b']), shout, text));
  console.log(await json(Readable.from([Buffer.of(0x22, 0xe4), Buffer.of(0xb8, 0xad, 0x22)])));
  const doubled = Readable.from([1, 2, 3, 4]).map(async (n) => n * 2, { concurrency: 2 });
  console.log(await doubled.drop(1).take(2).toArray());
  console.log(await text(compose(new PassThrough(), shout).end('composed')));

  const throwing = new Transform({
    transform() {
      throw new Error('thrown in transform');
    },
  });
  const slowToClose = new Writable({ destroy: (error, done) => setImmediate(done, error) });
  await pipeline(Readable.from(['a']), throwing, slowToClose).catch((error) => {
    console.log(error.message, slowToClose.closed);
  });
  await pipeline(Readable.from(['a']), slowToClose).catch((error) => console.log(error.code));

  const controller = new AbortController();
  const aborted = pipeline(new PassThrough(), new PassThrough(), { signal: controller.signal });
  controller.abort('enough');
  await aborted.catch((error) => console.log(error.name, error.cause));
  await finished(new PassThrough().destroy()).catch((error) => console.log(error.code, error.message));

  const [near, far] = duplexPair();
  near.end('across');
  console.log(await text(far));
}

main();
