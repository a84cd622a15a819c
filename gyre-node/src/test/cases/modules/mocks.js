// Flags: --experimental-test-module-mocks
const { mock } = require('node:test');

const show = async (label, specifier) => console.log(label, { ...(await import(specifier)) }, require(specifier));

async function main() {
  for (const specifier of ['./fixtures/mocked.mjs', './fixtures/mocked.cjs', 'node:os']) {
    const mocked = mock.module(specifier, { exports: { default: { own: 1 }, name: 'mock' } });
    await show('mocked', specifier);
    mocked.restore();
    console.log('restored', (await import(specifier)).name, require(specifier).name);
  }

  mock.module('os', { namedExports: { EOL: '!' } });
  mock.module('./fixtures/mocked.mjs', { namedExports: { name: 'cached' }, cache: true });
  for (const specifier of ['node:os', './fixtures/mocked.mjs']) {
    console.log(require(specifier) === require(specifier), (await import(specifier)) === (await import(specifier)));
  }
  console.log((await import('data:text/javascript,export { EOL } from "node:os"')).EOL);

  mock.module('./fixtures/mocked.cjs', { defaultExport: null, namedExports: { name: 1 } });
  for (const misuse of [
    () => require('./fixtures/mocked.cjs'),
    () => mock.module('node:os'),
    () => mock.module('./fixtures/absent.js'),
    () => mock.module(5),
    () => mock.module('fs', { cache: 1 }),
    () => mock.module('fs', { exports: {}, namedExports: {} }),
  ]) {
    await Promise.try(misuse).then(console.log, (error) => console.log(error.name, error.code));
  }
  mock.reset();
  console.log(JSON.stringify(require('os').EOL));
}

main();
