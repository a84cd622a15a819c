const { EventEmitter, once, on, getEventListeners } = require('events');

async function main() {
  const emitter = new EventEmitter();
  process.nextTick(() => emitter.emit('ready', 1, 2));
  console.log(await once(emitter, 'ready'), emitter.eventNames());

  process.nextTick(() => emitter.emit('error', new Error('instead')));
  await once(emitter, 'ready').catch((error) => console.log(error.message, emitter.eventNames()));

  const controller = new AbortController();
  const waiting = once(emitter, 'never', { signal: controller.signal });
  controller.abort('why');
  await waiting.catch((error) => console.log(error.code, error.cause, getEventListeners(controller.signal, 'abort')));

  emitter.pause = () => console.log('paused');
  emitter.resume = () => console.log('resumed');
  const items = on(emitter, 'item', { highWaterMark: 2, close: ['done'] });
  for (let i = 0; i < 4; i++) emitter.emit('item', i);
  emitter.emit('done');
  for await (const item of items) console.log(item);
  console.log(emitter.eventNames());
}

main();
