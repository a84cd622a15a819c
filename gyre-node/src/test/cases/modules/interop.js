// CommonJS and ES modules loading each other, from files saved as people save them.
const { plant } = require('./fixtures/tree');

const root = plant({
  'package.json': '\uFEFF{\r\n"name": "测试"\r\n}',
  'named.cjs': "exports.a = 1; Object.defineProperty(exports, 'b', { value: 2 }); exports['c' + ''] = 3;",
  'again.cjs': "module.exports = require('./named.cjs');",
  'data.json': '\uFEFF{"text": "你好"}\r\n',
  '模块 one.mjs': '\uFEFFexport default import.meta.filename.slice(import.meta.dirname.length);\r\n',
  'shebang.js': '#!/usr/bin/env node\r\nmodule.exports = this === exports;\r\nreturn;',
  'detected.js': 'export const kind = typeof require;',
  'custom.mjs': "const value = 5; export { value as 'module.exports' };",
  'waits.mjs': 'await 0;',
  'throws.mjs': 'throw new RangeError();',
  'builtin.mjs': "export { sep } from 'node:path'; export * as os from 'os';",
  'cycle.mjs': "import './cycle.cjs';",
  'cycle.cjs': "require('./cycle.mjs');",
});
const attempt = (load) => (async () => load())().then(console.log, (error) => console.log(error.code ?? error.name));

(async () => {
  await attempt(async () => Object.keys(await import(`${root}/named.cjs`)));
  await attempt(async () => (await import(`${root}/again.cjs`)).b);
  await attempt(() => require(`${root}/data.json`));
  await attempt(() => import(`${root}/data.json`));
  await attempt(() => import(`${root}/data.json`, { with: { type: 'json' } }));
  await attempt(() => import(`${root}/模块 one.mjs`));
  for (const name of ['模块 one.mjs', 'shebang', 'detected.js', 'custom.mjs', 'waits.mjs', 'throws.mjs', 'cycle.cjs']) {
    await attempt(() => require(`${root}/${name}`));
  }
  await attempt(async () => (await import(`${root}/detected.js`)).kind);
  await attempt(() => import(`${root}/builtin.mjs`).then(({ sep, os }) => [sep, os.EOL]));
  await attempt(() => import('data:text/javascript,export default 1 %2B 1'));
  await attempt(() => require('module').createRequire(`${root}/`)('./named.cjs').a);
})();
