const { text } = require('stream/consumers');

async function main() {
  const doubling = new TransformStream({ transform: (chunk, controller) => controller.enqueue(chunk + chunk) });
  const [left, right] = ReadableStream.from(['a', 'b']).pipeThrough(doubling).tee();
  console.log(left, await text(left), await text(right), left);

  const reader = new ReadableStream({ cancel: (reason) => console.log('cancelled', reason) }).getReader();
  await reader.cancel('enough');
  console.log(await reader.read());

  const locked = new ReadableStream();
  locked.getReader();
  const misuses = [
    () => locked.getReader(),
    () => new ReadableStream({ type: 'other' }),
    () => new ReadableStream({}, { highWaterMark: -1 }),
    () => new ReadableStreamDefaultController(),
  ];
  for (const misuse of misuses) {
    try {
      misuse();
    } catch (error) {
      console.log(error.name, error.code);
    }
  }

  const sink = new WritableStream({ abort: (reason) => console.log('sink aborted', reason) });
  await new ReadableStream().pipeTo(sink, { signal: AbortSignal.abort('stop') }).catch(console.log);

  const halves = ReadableStream.from(['中\ud83d', '\ude00']).pipeThrough(new TextEncoderStream());
  for await (const chunk of halves.pipeThrough(new TextDecoderStream())) console.log(chunk);

  for (const format of ['gzip', 'deflate', 'deflate-raw']) {
    const packed = new Blob(['ab'.repeat(50000)]).stream().pipeThrough(new CompressionStream(format));
    console.log(format, (await text(packed.pipeThrough(new DecompressionStream(format)))).length);
  }
  await text(new Blob(['not gzip']).stream().pipeThrough(new DecompressionStream('gzip'))).catch((error) => {
    console.log(error.name, error.code);
  });
}

main();
