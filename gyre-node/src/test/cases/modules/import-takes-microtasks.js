// How many microtasks pass before an imported module runs, and before its promise settles.
const root = require('./fixtures/tree').plant({
  'leaf.mjs': "console.log('body', globalThis.hops);",
  'other.mjs': '',
  'parent.mjs': "import './other.mjs'; console.log('body', globalThis.hops);",
  'script.cjs': "console.log('body', globalThis.hops);",
  'waits.mjs': 'await 0;',
  'throws.mjs': 'throw 1;',
});

(async () => {
  for (const name of ['leaf.mjs', 'leaf.mjs', 'parent.mjs', 'script.cjs', 'waits.mjs', 'throws.mjs', 'absent.mjs']) {
    await new Promise(setImmediate);
    globalThis.hops = 0;
    const report = () => console.log(name, globalThis.hops);
    const hop = () => ++globalThis.hops < 30 && queueMicrotask(hop);
    import(`${root}/${name}`).then(report, report);
    queueMicrotask(hop);
  }
})();
