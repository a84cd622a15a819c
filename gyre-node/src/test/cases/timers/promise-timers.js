const { setImmediate: immediate, setInterval: every, setTimeout: sleep } = require('timers/promises');

async function hopsAfterFiring(options) {
  let hops = 0;
  const hop = () => ++hops < 20 && queueMicrotask(hop);
  // An immediate that throws has no drain after it, so the count starts with the next one's.
  process.once('uncaughtException', () => queueMicrotask(hop));
  setImmediate(() => {
    throw new Error();
  });
  await immediate(undefined, options);
  return hops;
}

(async () => {
  console.log(await sleep(1, 'value'), await hopsAfterFiring(), await hopsAfterFiring({ signal: new AbortController().signal }));
  await sleep(1, 0, { signal: AbortSignal.abort('why') }).catch((error) => console.log(error.name, error.cause));
  await sleep('1').catch((error) => console.log(error.code));
  const controller = new AbortController();
  try {
    for await (const beat of every(1, 'beat', { signal: controller.signal })) {
      console.log(beat);
      controller.abort();
    }
  } catch (error) {
    console.log(error.code);
  }
})();
