// Listing, copying and removing trees.
const fs = require('fs');
const { directory, show, tree } = require('./fixtures/scratch');

const code = (promise) => promise.catch((error) => error.code);

async function main() {
  tree('src/a.txt', 'src/deep/b.js', 'src/empty/', 'outside/kept');
  fs.symlinkSync('../outside', 'src/link');
  console.log(fs.readdirSync('src', { recursive: true }));
  console.log(fs.readdirSync('src', { recursive: true, withFileTypes: true }).map((e) => `${e.parentPath} ${e.name} ${e.isFile()}`));
  const dir = await fs.promises.opendir('src', { bufferSize: 1 });
  const names = [];
for await (const entry of dir) names.push(entry.name);
console.log(names.sort());
  await show('closed', () => dir.read());

  fs.utimesSync('src/a.txt', 1000, 2000);
  await fs.promises.cp('src', 'to/copy', { recursive: true, preserveTimestamps: true, filter: async (path) => !path.endsWith('.js') });
  console.log(fs.readdirSync('to/copy/deep'), fs.statSync('to/copy/a.txt').mtimeMs, fs.readlinkSync('to/copy/link').replace(directory, '.'));
  await show('no recursive', () => fs.promises.cp('src', 'other'));
  await show('into itself', () => fs.promises.cp('src', 'src/deep/again', { recursive: true }));
  console.log(await code(fs.promises.cp('outside', 'src/link/again', { recursive: true })));
  console.log(await code(fs.promises.cp('src/a.txt', 'outside/kept', { force: false, errorOnExist: true })));

  await code(fs.promises.rm('outside/.', { recursive: true }));
  await code(fs.promises.rm('src/link/', { recursive: true }));
  await fs.promises.rm('src', { recursive: true });
  console.log('a link is removed, not followed:', fs.readdirSync('outside'), fs.existsSync('src'));
}
main();
