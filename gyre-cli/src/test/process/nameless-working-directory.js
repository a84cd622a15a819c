// A program starts in a deleted directory, and the directory goes with it through a rename and an execve.
const { execFileSync } = require('child_process');
const fs = require('fs');
const top = fs.realpathSync(fs.mkdtempSync(`${require('os').tmpdir()}/nameless-`));
const run = (script, code) =>
  execFileSync('sh', ['-c', `${script}; exec "$0" -e "$1"`, process.execPath, code], { cwd: top, stdio: 'pipe' });
const print = (output) => console.log(String(output).replaceAll(top, 'TOP'));

fs.writeFileSync(`${top}/note`, 'in the parent');
print(
  run(
    'mkdir gone; cd gone; rmdir ../gone',
    `for (const action of [
      () => process.cwd(),
      () => fs.writeFileSync('new', ''),
      () => fs.existsSync('etc'),
      () => fs.readFileSync('../note', 'utf8'),
      () => child_process.execSync('cat ../note', { encoding: 'utf8', stdio: 'pipe' }),
      () => process.chdir('..') ?? process.cwd(),
    ]) {
      try { console.log(action()); } catch (error) { console.log(error.code, error.syscall); }
    }`,
  ),
);
print(
  run(
    'mkdir before',
    `process.chdir('before');
    fs.writeFileSync('note', 'followed');
    const read = fs.promises.readFile('note', 'utf8');
    fs.renameSync('../before', '../after');
    read.then((text) => {
      console.log(text, process.cwd());
      new worker_threads.Worker('', { eval: true }).on('exit', () => process.execve('/bin/pwd', ['pwd'], {}));
    });`,
  ),
);
fs.rmSync(top, { recursive: true });
