const vm = require('node:vm');

const sandbox = { count: 1, log: console.log };
vm.createContext(sandbox);
console.log(vm.isContext(sandbox), vm.isContext({}));

vm.runInContext('count += 1; var declared = 2; implicit = 3; let lexical = 4; function twice(n) { return 2 * n }', sandbox);
console.log(sandbox.count, sandbox.declared, sandbox.implicit, sandbox.lexical, sandbox.twice(4));
console.log(Object.keys(sandbox).sort());

sandbox.count = 10;
sandbox.declared = 20;
sandbox.added = 'later';
console.log(vm.runInContext('[count, declared, added, lexical].join()', sandbox));
delete sandbox.added;
console.log(vm.runInContext('typeof added', sandbox));
console.log(vm.runInContext('[typeof require, typeof process, typeof setTimeout, typeof Java, typeof Polyglot, typeof load].join()', sandbox));
console.log(vm.runInContext('this === globalThis && this.count === globalThis.count', sandbox));
console.log(vm.runInContext('Object.keys(globalThis).sort().join()', sandbox));
vm.runInContext('Object.defineProperty(globalThis, "fixed", { value: 1 }); globalThis.viaGlobal = 5; var declared;', sandbox);
console.log(sandbox.fixed, sandbox.viaGlobal, sandbox.declared);

const array = vm.runInContext('Array.prototype.mine = 1; [1, { a: new Map([[1, 2]]) }]', sandbox);
console.log(array, array instanceof Array, Array.isArray(array), [].mine);

for (const code of ['missing', '"use strict"; undeclared = 1', 'throw new RangeError("mine")']) {
  try {
    vm.runInContext(code, sandbox);
  } catch (error) {
    console.log(error.name, error.message, error instanceof Error);
  }
}

const script = new vm.Script('total = (globalThis.total ?? 0) + step');
const [first, second] = [{ step: 1 }, { step: 10 }].map((object) => vm.createContext(object));
for (const context of [first, second, first]) script.runInContext(context);
console.log(first, second, script.runInNewContext({ step: 100 }));

const window = vm.createContext(vm.constants.DONT_CONTEXTIFY);
vm.runInContext('var inner = 1', window);
console.log(window.inner, vm.runInContext('globalThis', window) === window);

vm.runInNewContext('Promise.resolve("from a context").then(log)', { log: console.log });
console.log('before the microtask');
