// Flags: --experimental-import-meta-resolve
const fixtures = new URL('fixtures/', import.meta.url);
console.log(import.meta.resolve('./mocked.mjs', fixtures) === `${fixtures}mocked.mjs`);
console.log(import.meta.resolve('./resolve-from.mjs') === import.meta.url);
