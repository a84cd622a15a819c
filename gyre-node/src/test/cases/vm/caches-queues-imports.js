// Only on: v8
const vm = require('vm');

const source = 'function twice(n) { return 2 * n } twice(21)';
const cachedData = new vm.Script(source).createCachedData();
const padded = Buffer.concat([Buffer.from('x'), cachedData]).subarray(1);
const cached = new vm.Script(source, { cachedData: padded, filename: 'cached.js' });
console.log(cached.cachedDataRejected, cached.runInNewContext());
for (const data of [cachedData, Buffer.from('nonsense'), Buffer.alloc(0)]) {
  const other = new vm.Script(`"other ${data.length > 8}" + ${Math.min(data.length, 9)}`, { cachedData: data });
  console.log(other.cachedDataRejected, other.runInThisContext());
}
const producing = new vm.Script('1', { produceCachedData: true });
console.log(producing.cachedDataProduced, Buffer.isBuffer(producing.cachedData), producing.cachedDataRejected);

const made = vm.compileFunction('return a + 1', ['a'], { produceCachedData: true });
const again = vm.compileFunction('return a + 1', ['a'], { cachedData: made.cachedData });
console.log(made.cachedDataProduced, again.cachedDataRejected, again(1), `${again}`);

const job = 'Promise.resolve().then(() => { done = true })';
for (const microtaskMode of [undefined, 'afterEvaluate']) {
  const sandbox = { done: false };
  vm.runInNewContext(job, sandbox, { microtaskMode });
  console.log(microtaskMode, sandbox.done);
}
for (const [code, options] of [
  ['Promise.resolve().then(() => { for (;;); })', { microtaskMode: 'afterEvaluate', timeout: 5 }],
  ['', { microtaskMode: 'never' }],
  ['', { cachedData: 'text' }],
]) {
  try {
    vm.runInNewContext(code, {}, options);
  } catch (error) {
    console.log(error.code);
  }
}

const global = vm.runInNewContext('this');
for (const value of [1, 2]) console.log(Object.defineProperty(global, 'readOnly', { value, configurable: true }).readOnly);

for (const [code, options] of [
  ['1;\n1 +* 2', { filename: 'wrong.js', lineOffset: 3 }],
  ['null.x', {}],
  ['null.x', { displayErrors: false }],
]) {
  try {
    vm.runInNewContext(code, {}, options);
  } catch ({ stack }) {
    console.log(stack.split('\n    at')[0]);
  }
}

(async () => {
  process.removeAllListeners('warning');
  for (const importModuleDynamically of [undefined, () => {}, vm.constants.USE_MAIN_CONTEXT_DEFAULT_LOADER]) {
    const options = { importModuleDynamically };
    const imports = [
      vm.runInNewContext('import("node:path")', {}, options),
      vm.runInNewContext('eval(`import("node:path")`)', {}, options),
      vm.compileFunction('return import("node:path")', [], options)(),
    ];
    console.log((await Promise.allSettled(imports)).map(({ value, reason }) => value?.sep ?? reason.code).join());
  }

  const asking = `
    const importModuleDynamically = (name, referrer) => referrer === script && import('node:' + name);
    const script = new (require('vm').Script)('import("path")', { importModuleDynamically });
    script.runInNewContext().then(({ sep }) => console.log(sep));
  `;
  new (require('worker_threads').Worker)(asking, { eval: true, execArgv: ['--experimental-vm-modules'] });
})();
