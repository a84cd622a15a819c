// tar: gzip round trip keeping contents, modes, modification times, a symbolic link and a long name.
import * as tar from 'tar';
import fs from 'node:fs';
import { createHash } from 'node:crypto';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { once } from 'node:events';
const dir = fs.mkdtempSync(join(tmpdir(), 'tar-')),
  file = join(dir, 'app.tgz'),
  mtime = new Date(1e12);
const files = {
  'run.sh': ['echo hi\n', 0o700],
  'lib/données.bin': [Buffer.from(Array.from({ length: 300000 }, (_, i) => (i * i) % 253)), 0o600],
  [`lib/${'n'.repeat(120)}.txt`]: ['', 0o600],
};
try {
  for (const d of ['in/lib', 'out', 'sync']) fs.mkdirSync(join(dir, d), { recursive: true });
  for (const [name, [data, mode]] of Object.entries(files)) fs.writeFileSync(join(dir, 'in', name), data, { mode });
  fs.symlinkSync('run.sh', join(dir, 'in', 'start'));
  await tar.create({ gzip: true, file, cwd: join(dir, 'in'), mtime }, [...Object.keys(files), 'start']);
  const packed = fs.readFileSync(file);
  console.log('magic', packed.toString('hex', 0, 3), 'smaller', packed.length < 30000);
  await tar.list({ file, onReadEntry: (e) => console.log(e.type, e.path.slice(0, 24), e.path.length, e.size) });
  await once(
    fs.createReadStream(file).pipe(tar.extract({ cwd: join(dir, 'sync'), filter: (p) => p === 'run.sh' })),
    'close',
  );
  await tar.extract({ file, cwd: join(dir, 'out') });
  for (const name of Object.keys(files)) {
    const p = join(dir, 'out', name),
      s = fs.statSync(p);
    console.log(
      name.slice(0, 24),
      (s.mode & 0o777).toString(8),
      +s.mtime === +mtime,
      createHash('sha1').update(fs.readFileSync(p)).digest('hex'),
    );
  }
  console.log('link', fs.readlinkSync(join(dir, 'out', 'start')));
  tar.extract({ file, cwd: join(dir, 'sync'), sync: true, strip: 1 });
  console.log(
    fs
      .readdirSync(join(dir, 'sync'))
      .map((n) => n.slice(0, 12))
      .sort(),
  );
  fs.writeFileSync(file, packed.subarray(0, 200));
  await tar.list({ file, strict: true }).then(
    () => console.log('accepted'),
    (e) => console.log('truncated', e.code),
  );
} finally {
  fs.rmSync(dir, { recursive: true });
}
