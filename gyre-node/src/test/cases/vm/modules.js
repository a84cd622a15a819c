// Only on: v8
// Flags: --experimental-vm-modules
const { SourceTextModule, SyntheticModule, Script, createContext, runInContext } = require('vm');
const { inspect } = require('util');

const fails = (label, action) =>
  Promise.try(action).then(
    () => console.log(label, 'did not fail'),
    (error) => console.log(label, error.name, error.code),
  );

async function linked(text, options, linker = () => new SourceTextModule('', options)) {
  const module = new SourceTextModule(text, options);
  await module.link(linker);
  return module;
}

async function graphInAContext() {
  const context = createContext({ log: console.log, base: 40 });
  const texts = {
    even: `import { odd } from 'odd'; import n from 'data' with { type: 'json' };
      export const even = (i) => i === 0 || odd(i - 1); export const sum = base + n + (await 0);
      log(import.meta.name, typeof process, even(4));`,
    odd: `import { even } from 'even'; export const odd = (i) => i !== 0 && even(i - 1);`,
  };
  const initializeImportMeta = (meta, module) => (meta.name = module.identifier);
  const made = {
    data: new SyntheticModule(['default'], () => made.data.setExport('default', 2), { context }),
  };
  const find = (identifier) =>
    (made[identifier] ??= new SourceTextModule(texts[identifier], { context, identifier, initializeImportMeta }));
  const root = find('even');
  console.log(root.status, root.moduleRequests, root.dependencySpecifiers);
  await root.link((specifier, { identifier, status }, { attributes }) => {
    console.log(identifier, status, 'asks for', specifier, attributes);
    return find(specifier);
  });
  console.log(root.status, made.odd.status, made.odd.hasTopLevelAwait(), made.odd.hasAsyncGraph());
  console.log(await root.evaluate(), root.status, root.namespace.sum, root.namespace.odd);
  console.log(root.namespace.even instanceof runInContext('Function', context), made.data);
}

function withoutWaiting() {
  const leaf = new SourceTextModule('export default 5');
  const root = new SourceTextModule("export { default as five } from 'leaf'");
  root.linkRequests([leaf]);
  root.instantiate();
  console.log(inspect(root.evaluate()), root.namespace.five, root.identifier);
}

async function dynamicImports() {
  const target = await linked('export const name = "target"');
  await target.evaluate();
  const importModuleDynamically = (specifier, referrer) => {
    console.log('import', specifier, 'from', referrer.constructor.name);
    return specifier === 'target' ? target : {};
  };
  const module = await linked('export const load = (name) => import(name)', { importModuleDynamically });
  await module.evaluate();
  console.log((await module.namespace.load('target')).name);
  await fails('not a module', () => module.namespace.load('other'));
  console.log((await new Script('import("target")', { importModuleDynamically }).runInThisContext()).name);
  const unscripted = 'Promise.resolve("import(\'target\')").then(eval)';
  console.log((await runInContext(unscripted, createContext({}, { importModuleDynamically }))).name);
  await fails('context with no callback', () => runInContext(unscripted, createContext()));
  await fails('module with no callback', async () => (await linked('await import("fs")')).evaluate());
}

async function failures() {
  const thrower = await linked('\nthrow new RangeError("no")', { identifier: 'thrower.js', lineOffset: 10 });
  await fails('throws', () => thrower.evaluate());
  console.log(thrower.status, thrower.error.stack.split('\n')[1]);
  await fails('imports a failure', () => linked('import "x"', {}, () => thrower));
  await fails('missing export', () => linked('import { x } from "x"'));
  await fails('other context', () => linked('import "x"', { context: createContext() }, () => thrower));
  await fails('syntax', () => new SourceTextModule('export export'));
  await fails('unlinked', () => new SourceTextModule('').evaluate());
  await fails('no namespace', () => new SourceTextModule('').namespace);
  await fails('unanswered', () => new SourceTextModule('import "x"').instantiate());
  await fails('miscounted', () => new SourceTextModule('import "x"').linkRequests([]));
  await fails('unknown export', () => new SyntheticModule([], () => {}).setExport('x', 1));
  await fails('endless', async () => (await linked('for (;;);')).evaluate({ timeout: 5 }));
  const cachedData = new SourceTextModule('export default 1').createCachedData();
  console.log(new SourceTextModule('export default 1', { cachedData }).status);
  await fails('wrong cache', () => new SourceTextModule('export default 100', { cachedData }));
}

graphInAContext().then(withoutWaiting).then(dynamicImports).then(failures);
