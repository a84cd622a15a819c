// The start-up cache holds the classes that this program loads, so it does a little of what programs do.
const assert = require('node:assert');
const fs = require('node:fs');
const http = require('node:http');
const { inspect } = require('node:util');
const { setTimeout: sleep } = require('node:timers/promises');

class Counter extends require('node:events') {
  #count = 0;

  *[Symbol.iterator]() {
    while (this.#count < 3) yield this.#count++;
  }
}

async function serveOnce() {
  const server = http.createServer((request, response) => request.pipe(response));
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  const options = { host: '127.0.0.1', port: server.address().port, method: 'POST', agent: false };
  const response = await new Promise((answered) => http.request(options, answered).end('echo'));
  for await (const chunk of response) console.log(chunk);
  server.close();
}

async function main() {
  console.log(inspect([new Map([[1n, /(?<word>\p{L}+)\s/giu]]), new Set(new Counter()), new Date(), new Error('e')]));
  assert.deepStrictEqual(JSON.parse(JSON.stringify({ list: [1.5, 'two'] })), structuredClone({ list: [1.5, 'two'] }));
  assert.throws(() => Buffer.alloc(-1), { code: 'ERR_OUT_OF_RANGE' });
  const source = await fs.promises.readFile(__filename, 'utf8');
  console.log(
    source
      .replace(/(\w+)\s/g, '$1')
      .split('\n')
      .toSorted()
      .length.toFixed(1),
    fs.readdirSync(__dirname),
  );
  process.stdout.write(`${new URL('http://localhost/a?b').pathname}\n`);
  await Promise.all([sleep(1), import('./module.mjs'), serveOnce()]);
  // On GraalJS this would add much to the build, and little to a start that the engine's own classes decide.
  if (process.argv[2] !== 'graal') await require('./modules.js')();
  console.log('trained');
}

main();
