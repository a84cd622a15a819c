const { MessageChannel, receiveMessageOnPort } = require('node:worker_threads');

const move = (value) => structuredClone(value, { transfer: [value] });

function refusal(action) {
  try {
    return action();
  } catch (error) {
    return error.name;
  }
}

async function main() {
  const { port1, port2 } = new MessageChannel();
  port1.postMessage('sent before the move');
  const moved = move(port2);
  console.log(receiveMessageOnPort(moved), receiveMessageOnPort(moved));
  console.log(refusal(() => move(port2)), refusal(() => structuredClone(new ReadableStream())));

  console.log(Object.keys(structuredClone(process.env)).length === Object.keys(process.env).length);

  // A transferred stream does not keep a program alive, but this does.
  moved.on('message', () => {});
  const upper = move(new TransformStream({ transform: (chunk, out) => out.enqueue(chunk.toUpperCase()) }));
  const written = [];
  const closed = Promise.withResolvers();
  const sink = move(new WritableStream({ write: (chunk) => void written.push(chunk), close: closed.resolve }));
  await move(ReadableStream.from(['a', 'b'])).pipeThrough(upper).pipeTo(sink);
  await closed.promise;
  console.log(written, upper instanceof TransformStream);

  const failing = move(new ReadableStream({ pull: (controller) => controller.error(new RangeError('broken')) }));
  await failing.getReader().read().catch((error) => console.log(error.name, error.message));
  console.log(await new Promise((cancel) => move(new ReadableStream({ cancel })).cancel('enough')));
  console.log(await new Promise((abort) => move(new WritableStream({ abort })).abort('stop')));
  moved.close();
}

main();
