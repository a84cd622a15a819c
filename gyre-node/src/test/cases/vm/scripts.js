const vm = require('node:vm');

function attempt(action) {
  try {
    console.log(action());
  } catch (error) {
    console.log(error.name, error.code ?? '', error.code ? error.message : '');
  }
}

const local = 'hidden';
console.log(vm.runInThisContext('typeof local'), local);
vm.runInThisContext('var fromScript = 7');
console.log(globalThis.fromScript);

const stack = vm.runInThisContext('\n  new Error("here").stack', { filename: 'named.js', lineOffset: 10 });
console.log(stack.split('\n')[1].trim());

console.log(vm.compileFunction('return a + b', ['a', 'b'])(1, 2));
console.log(vm.compileFunction('return a + b', ['a'], { contextExtensions: [{ b: 5 }] })(1));
console.log(vm.compileFunction('return shared', [], { parsingContext: vm.createContext({ shared: 'seen' }) })());

attempt(() => new vm.Script('let let let'));
attempt(() => vm.runInContext('1', {}));
attempt(() => vm.runInThisContext('1', { timeout: 0 }));
attempt(() => vm.runInThisContext('6 * 7', { timeout: 600_000 }));
attempt(() => vm.runInNewContext('for (;;) try { for (;;); } catch {}', {}, { timeout: 20 }));
console.log(vm.runInThisContext('[]') instanceof Array);
