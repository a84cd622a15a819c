// A listener hears SIGUSR2 and SIGQUIT, and hears SIGHUP even in a process that was started with it ignored, as by nohup.
const { spawn } = require('node:child_process');
function check(label, signal, prelude = ':') {
  const child = spawn('/bin/sh', ['-c', `${prelude}; exec "$@"`, 'sh', process.execPath, __filename, signal], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  let said = '',
    isSent = false;
  child.stdout.on('data', (chunk) => {
    said += chunk;
    if (!isSent && said.includes('ready\n')) isSent = child.kill(signal);
  });
  return new Promise((resolve) =>
    child.on('close', (code, by) => {
      console.log(
        `${label}: ${/^(heard|not heard|listener refused)$/m.exec(said)?.[0] ?? 'silent'}, ended with ${by ?? code}`,
      );
      resolve();
    }),
  );
}
async function parent() {
  await check('SIGUSR2', 'SIGUSR2');
  await check('SIGQUIT', 'SIGQUIT');
  await check('SIGHUP', 'SIGHUP');
  await check('SIGHUP, ignored at start', 'SIGHUP', 'trap "" HUP');
}
function listen(signal) {
  try {
    process.on(signal, () => {
      console.log('heard');
      clearTimeout(patience);
    });
  } catch {
    return console.log('listener refused');
  }
  const patience = setTimeout(() => console.log('not heard'), 5000);
  console.log('ready');
}
if (process.argv[2]) listen(process.argv[2]);
else parent();
