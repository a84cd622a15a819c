const { posix, win32 } = require('path');

const samples = new Map([
  [posix, ['', '.', '/', '//a', '/a//b/../c.tar.gz/', '../../a/./.rc', 'a/..', '/../目录 一/文.txt']],
  [win32, ['', 'C:', 'C:a\\..\\..\\b', 'c:/a//b.x\\', '\\\\server\\share', '//server/share/a/../..', '.\\C:\\a', 'CON:x']],
]);
for (const [path, texts] of samples) {
  for (const text of texts) {
    const parts = path.parse(text);
    const results = [path.normalize(text), path.isAbsolute(text), path.dirname(text), path.basename(text, '.gz')];
    console.log(JSON.stringify([text, ...results, parts, path.format(parts), path.join(text, '..', 'z')]));
  }
}
console.log(posix.resolve('/a', 'b', '', '../c/'), posix.relative('/a/bb/c', '/a/b'), posix.relative('/a', '/a/'));
console.log(posix.resolve('x') === `${process.cwd()}/x`, posix.format({ name: 'a', ext: 'txt' }));
console.log(win32.resolve('d:\\x', 'c:\\y', '\\z'), win32.relative('C:\\a\\B', 'c:\\A\\c'), win32.relative('c:\\', 'd:\\'));
console.log(win32.toNamespacedPath('\\\\server\\share\\a'), win32.posix === posix, posix.win32 === win32);
try {
  posix.join('a', 1);
} catch (error) {
  console.log(error.code, error.message);
}
