const { exec, execFile, execSync, spawn, spawnSync } = require('node:child_process');
const { once } = require('node:events');
const { text } = require('node:stream/consumers');
const { promisify } = require('node:util');

const failureOf = (promise) =>
  promise.catch(({ code, signal, killed, syscall, name }) => ({ name, code, signal, killed, syscall }));

async function main() {
  const cat = spawn('cat');
  const events = [];
  for (const name of ['spawn', 'exit', 'close']) cat.on(name, (...args) => events.push([name, ...args]));
  cat.stdin.end('你好\r\n');
  const [echoed] = await Promise.all([text(cat.stdout), once(cat, 'close')]);
  console.log(JSON.stringify(echoed), events);

  // With no shell, no character of an argument means anything.
  console.log(await promisify(execFile)('printf', ['%s|', 'a b', '$HOME', '; ls', '*']));
  console.log(await promisify(exec)('echo $WORD; pwd >&2', { env: { WORD: 'x=y' }, cwd: '/' }));
  console.log(await failureOf(promisify(exec)('exit 3')));
  console.log(await failureOf(promisify(execFile)('./absent')));
  console.log(await failureOf(promisify(execFile)('yes', { maxBuffer: 10 })));
  console.log(await failureOf(promisify(execFile)('cat', { timeout: 1, killSignal: 'SIGKILL' })));
  console.log(await failureOf(promisify(execFile)('cat', { signal: AbortSignal.abort() })));

  const source = spawn('printf', ['b\\na\\n']);
  console.log(await text(spawn('sort', { stdio: [source.stdout, 'pipe', 'ignore'] }).stdout));

  const { status, signal, stdout, stderr } = spawnSync('sh', ['-c', 'cat; echo e >&2; kill $$'], { input: 'in' });
  console.log(status, signal, stdout, stderr);
  console.log(spawnSync('./absent').error.message, execSync('echo done', { encoding: 'utf8' }));
}

main();
