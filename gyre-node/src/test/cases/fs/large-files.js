// A large file is read in pieces, between which an abort takes effect.
const fs = require('fs');
const { show } = require('./fixtures/scratch');

async function main() {
  const content = Buffer.alloc(1_200_001, 'abcdefg');
  await fs.promises.writeFile('large', content);
  console.log((await fs.promises.readFile('large')).equals(content), fs.readFileSync('large').equals(content));
  const controller = new AbortController();
  const reading = fs.promises.readFile('large', { signal: controller.signal });
  controller.abort('enough');
  await show('aborted', () => reading);
  await show('not started', () => fs.promises.writeFile('never', 'x', { signal: controller.signal }));
  fs.truncateSync('large', 2 ** 31);
  await show('too large', () => fs.promises.readFile('large'));
  console.log(fs.readdirSync('.'));
}
main();
