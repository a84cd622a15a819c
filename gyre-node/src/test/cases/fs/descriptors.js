const fs = require('fs');
const { promisify } = require('util');
const { show } = require('./fixtures/scratch');

async function main() {
  const fd = fs.openSync('a', 'w+', 0o600);
  await show('text', () => fs.writeSync(fd, 'héllo', null, 'latin1'));
  await show('view', () => fs.writeSync(fd, new DataView(new Uint8Array([0, 32, 119, 0]).buffer, 1, 2)));
  await show('vector', () => promisify(fs.writev)(fd, [Buffer.from('or'), Buffer.from('ld')]));
  await show('options', () => promisify(fs.read)(fd, Buffer.alloc(4, '.'), { offset: 1, length: 2, position: 6n }));
  await show('at the end', () => fs.readSync(fd, Buffer.alloc(4)));
  await show('too long', () => fs.readSync(fd, Buffer.alloc(4), 2, 3, 0));
  await show('bad position', () => fs.readSync(fd, Buffer.alloc(4), 0, 1, '0'));
  fs.futimesSync(fd, new Date(1500), '2.5');
  const stats = fs.fstatSync(fd);
  console.log(stats instanceof fs.Stats, stats.size, stats.mode.toString(8), stats.atime, stats.mtimeMs, Object.keys(stats));
  console.log(fs.statSync('a', { bigint: true }).mtimeNs, fs.statSync('a/b', { throwIfNoEntry: false }));
  fs.closeSync(fd);
  fs.writeSync(1, 'straight to descriptor 1\n');

  const handle = await fs.promises.open('a', 'r+');
  handle.on('close', () => console.log('close event'));
  await handle.truncate(0);
  await handle.writeFile(['one\n', Buffer.from('two\r\n'), 'three']);
  for await (const line of handle.readLines({ start: 0, autoClose: false })) console.log('line', line);
  await handle.close();
  await show('closed', () => handle.stat());

  const busy = await fs.promises.open('a');
  const [text] = await Promise.all([busy.readFile('utf8'), busy.close()]);
  console.log('closing waits for a read:', text.length, busy.fd);
}
main();
