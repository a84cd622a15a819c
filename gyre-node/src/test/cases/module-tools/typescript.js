// Only on: v8
const fs = require('node:fs');
const { stripTypeScriptTypes } = require('node:module');
const os = require('node:os');
const path = require('node:path');

const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'types-')));
process.on('exit', () => fs.rmSync(folder, { recursive: true }));

function written(name, text) {
  const file = path.join(folder, name);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text);
  return file;
}

async function showFailure(action) {
  try {
    console.log('no error', await action());
  } catch (error) {
    console.log(error.name, error.code, error.stack.split('\n')[0].replace(/file:\/\//, '').replace(folder, ''));
  }
}

async function main() {
  console.log(process.features.typescript, Object.keys(require.extensions));
  console.log(require('./fixtures/count.cts'), (await import('./fixtures/count.cts')).count);
  console.log(require('./fixtures/shapes.mts').area({ side: 2 }));
  const { result, where } = await import('./fixtures/detected.ts');
  console.log(result, path.basename(where()));
  console.log(require(written('文 件.ts', '\uFEFFconst 名: string = "值";\r\nmodule.exports = 名 as string;\r\n')));

  const damaged = written('damaged.ts', 'const a = 1;\nlet b: = 2;\n');
  await showFailure(() => require(damaged));
  await showFailure(() => import(damaged));
  await showFailure(() => require(written('enum.ts', 'enum Colour { Red }')));
  await showFailure(() => require(written('node_modules/p/index.ts', 'let a: 1;')));

  console.log(JSON.stringify(stripTypeScriptTypes('let a: number = 1;', { sourceUrl: 'a.ts' })));
  console.log(stripTypeScriptTypes('enum A { b }', { mode: 'transform', sourceMap: true, sourceUrl: 'a.ts' }));
  await showFailure(() => stripTypeScriptTypes('', { sourceMap: true }));
  await showFailure(() => stripTypeScriptTypes('', { mode: 'check' }));
}

main();
