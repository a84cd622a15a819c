// A copy of a set-uid file has its source's owner. Only root can make that someone else, and so test it fully.
const fs = require('node:fs');
const { tmpdir } = require('node:os');
const { join } = require('node:path');

const top = fs.mkdtempSync(join(tmpdir(), 'copy-'));
const source = join(top, 'source');
const copiers = {
  copyFileSync: fs.copyFileSync,
  copyFile: fs.promises.copyFile,
  cpSync: fs.cpSync,
  cp: fs.promises.cp,
};

async function main() {
  fs.writeFileSync(source, '');
  if (process.getuid() === 0) fs.chownSync(source, 12345, 12346);
  fs.chmodSync(source, 0o4755);
  const original = fs.statSync(source);
  for (const [name, copy] of Object.entries(copiers)) {
    await copy(source, join(top, name));
    const { uid, gid, mode } = fs.statSync(join(top, name));
    console.log(name, uid === original.uid, gid === original.gid, (mode & 0o7777).toString(8));
  }
}

main().finally(() => fs.rmSync(top, { recursive: true }));
