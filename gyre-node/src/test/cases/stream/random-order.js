// Every event, callback and tick of streams used at random, as a digest for each seed.
// To see where two runtimes part, give both a kind and a seed: `random-order.js pipes 7`.
const { createHash } = require('node:crypto');
const stream = require('node:stream');
const { useAtRandom } = require('./fixtures/random-use.js');

const SEEDS = { single: 40, pipes: 15, pipeline: 6, promised: 3, functions: 6, iterate: 4, from: 4, compose: 4, pair: 3, body: 3, map: 3, slice: 3, find: 5 };

async function main(chosenKind, chosenSeed) {
  if (chosenKind) return console.log((await useAtRandom(stream, Number(chosenSeed), chosenKind)).join('\n'));
  const digests = [];
  for (const [kind, count] of Object.entries(SEEDS)) {
    for (let seed = 0; seed < count; seed++) {
      const lines = await useAtRandom(stream, seed, kind);
      digests.push(`${kind} ${seed}: ${lines.length} ${createHash('sha1').update(lines.join('\n')).digest('hex').slice(0, 8)}`);
    }
  }
  return console.log(digests.join('\n'));
}

main(...process.argv.slice(2));
