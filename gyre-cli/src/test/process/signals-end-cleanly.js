// An unheard signal ends the program, even one that was ignored at the start, and a raw terminal is put back.
const { spawn, spawnSync } = require('child_process');
const { once } = require('events');

async function send(signal, prelude) {
  const code = `process.on('SIGQUIT', () => {}).removeAllListeners('SIGQUIT'); console.log(); setInterval(() => {}, 1e3)`;
  const child = spawn('sh', ['-c', `ulimit -c 0; ${prelude}; exec "$0" -e "$1"`, process.execPath, code]);
  await once(child.stdout, 'data');
  child.kill(signal);
  console.log(signal, (await once(child, 'close')).map(String));
}

function killWhileRaw(signal) {
  const env = {
    ...process.env,
    SHELL: '/bin/sh',
    RUNTIME: process.execPath,
    CODE: `process.stdin.setRawMode(true); child_process.execSync('kill -${signal} ' + process.pid); setInterval(() => {}, 1e3)`,
  };
  const line = 'mode=$(stty -g); "$RUNTIME" -e "$CODE"; echo "exit $? $([ "$(stty -g)" = "$mode" ] && echo restored)"';
  const { stdout } = spawnSync('script', ['-qc', line, '/dev/null'], { env, encoding: 'utf8' });
  console.log(signal, /exit \d+ \w*/.exec(stdout)?.[0]);
}

async function main() {
  await send('SIGQUIT', ':');
  await send('SIGHUP', 'trap "" HUP');
  await send('SIGUSR2', ':');
  killWhileRaw('INT');
  killWhileRaw('TERM');
}

main();
