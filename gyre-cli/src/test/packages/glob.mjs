// glob: async, sync and iterator walks over a tree with dot files, a symbolic link and non-ASCII names.
import { glob, globSync, globIterate } from 'glob';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
const cwd = fs.mkdtempSync(path.join(tmpdir(), 'glob-'));
const files = [
  'pom.xml',
  '.env',
  'src/main/App.java',
  'src/main/util/Größe.java',
  'src/test/AppTest.java',
  'web/app.js',
  'web/app.min.js',
  'web/app.css',
  'target/App.class',
];
for (let i = 0; i < 200; i++) files.push(`data/d${i % 10}/row${i}.txt`);
const show = (label, list) => console.log(label, JSON.stringify([...list].sort()));
try {
  for (const f of files) {
    fs.mkdirSync(path.dirname(path.join(cwd, f)), { recursive: true });
    fs.writeFileSync(path.join(cwd, f), f);
  }
  fs.symlinkSync('src/main', path.join(cwd, 'link'));
  show('java', await glob('**/*.java', { cwd, ignore: '**/test/**' }));
  show('follow', await glob('**/App.java', { cwd, follow: true }));
  show('realpath', await glob('link/*.java', { cwd, realpath: true }));
  show('extglob', globSync('web/!(*.min).{js,css}', { cwd }));
  show('dot', globSync('*', { cwd, dot: true, mark: true }));
  show('range', await Array.fromAsync(globIterate('data/d[12]/row{10..22}.txt', { cwd })));
  show(
    'stat',
    (await glob('{web/*,link}', { cwd, withFileTypes: true, stat: true })).map(
      (p) => `${p.name}:${p.isSymbolicLink() ? 'link' : p.size}`,
    ),
  );
  let count = 0;
  for await (const file of globIterate('**', { cwd, nodir: true })) if (file) count++;
  console.log('files', count);
  await glob('**', { cwd, signal: AbortSignal.abort() }).catch((e) => console.log(e.name));
} finally {
  fs.rmSync(cwd, { recursive: true });
}
