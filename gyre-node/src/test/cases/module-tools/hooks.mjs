// Only on: v8
import { createRequire, register, registerHooks } from 'node:module';
import { basename } from 'node:path';

const require = createRequire(import.meta.url);

async function showFailure(action) {
  try {
    console.log('no error', await action());
  } catch (error) {
    console.log(error.name, error.code);
  }
}

const VIRTUAL = {
  'virtual:common': { format: 'commonjs', source: 'exports.n = 1;' },
  'virtual:module': { format: 'module', source: Buffer.from('export const n = 2;') },
  'virtual:typed': { format: 'module-typescript', source: 'export const n: number = 3;' },
  'virtual:odd': { format: 'odd', source: '' },
};
const virtual = registerHooks({
  resolve(specifier, context, next) {
    if (specifier === 'forgetful') return { url: 'node:fs' };
    if (specifier === '#kind') return next(specifier, { conditions: [...context.conditions, 'custom'] });
    if (specifier === 'inside') return next('#kind', { parentURL: new URL('fixtures/dual/', import.meta.url).href });
    return specifier in VIRTUAL ? { url: specifier, shortCircuit: true } : next(specifier);
  },
  load: (url, context, next) => (url in VIRTUAL ? { ...VIRTUAL[url], shortCircuit: true } : next(url, context)),
});
const rewriting = registerHooks({
  load(url, context, next) {
    const loaded = next(url, context);
    console.log('load', basename(url), loaded.format, context.conditions.includes('require'));
    return url.endsWith('word.cjs') ? { ...loaded, source: `${loaded.source}`.replace('plain', 'changed') } : loaded;
  },
});
console.log(require('./fixtures/word.cjs'), require('virtual:common'), typeof require('node:os').cpus);
console.log((await import('virtual:module')).n, (await import('virtual:typed')).n);
console.log((await import('./fixtures/shapes.mts')).area({ side: 3 }));
rewriting.deregister();
console.log((await import('./fixtures/dual/index.mjs')).word, import.meta.resolve('virtual:module'));
console.log(basename(import.meta.resolve('inside')));
await showFailure(() => require('forgetful'));
await showFailure(() => import('virtual:odd'));
await showFailure(() => import('./fixtures/greeting.txt'));
await showFailure(() => registerHooks({ load: 1 }));
virtual.deregister();
await showFailure(() => require('forgetful'));

register('./fixtures/shout-hooks.mjs', { parentURL: import.meta.url, data: { mark: '!' } });
console.log((await import('./fixtures/greeting.txt?.txt')).default, basename(import.meta.resolve('greeting')));
console.log((await import('./fixtures/count.cts')).count);
register('./fixtures/later-hooks.mjs', import.meta.url);
console.log((await import('later:')).default);
await showFailure(() => import('forgetful'));
await showFailure(() => import('refused'));
await showFailure(() => register('./fixtures/absent.mjs', import.meta.url));
