// execa: POSIX child processes with input, pipes, lines, failures and signals; then a script child with IPC.
import { execa, execaSync, execaNode } from 'execa';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
console.log((await execa`echo ${'two words'} ${3}`).stdout);
console.log(execaSync('sh', ['-c', 'echo "$GREETING"'], { env: { GREETING: 'héllo' } }).stdout);
console.log((await execa({ input: 'pear\napple\nfig\n' })`sort`.pipe`tr a-z A-Z`).stdout);
for await (const line of execa('sh', ['-c', 'for i in 1 2 3; do echo line $i; done'])) console.log('got', line);
console.log('large', (await execa('cat', { input: 'x'.repeat(1 << 20) })).stdout.length);
const failed = await execa('sh', ['-c', 'echo out; echo err >&2; exit 3'], { reject: false });
console.log(failed.exitCode, failed.stdout, failed.stderr, failed.shortMessage);
await execa('./no-such-program').catch((e) => console.log(e.name, e.code));
await execa('sleep', ['30'], { timeout: 50 }).catch((e) => console.log('timeout', e.timedOut, e.signal));
const abort = new AbortController();
const sleeper = execa('sleep', ['30'], { cancelSignal: abort.signal });
sleeper.once('spawn', () => abort.abort());
await sleeper.catch((e) => console.log('cancel', e.isCanceled, e.isTerminated));
const dir = fs.mkdtempSync(join(tmpdir(), 'execa-'));
try {
  fs.writeFileSync(
    join(dir, 'child.cjs'),
    'process.once("message", (m) => process.send({ doubled: m.map((n) => n * 2), arg: process.argv[2] }, () => process.disconnect()));',
  );
  const child = execaNode(join(dir, 'child.cjs'), ['first'], { serialization: 'json' });
  const reply = child.getOneMessage();
  await child.sendMessage([1, 2, 3]);
  console.log(await reply, (await child).exitCode);
} finally {
  fs.rmSync(dir, { recursive: true });
}
