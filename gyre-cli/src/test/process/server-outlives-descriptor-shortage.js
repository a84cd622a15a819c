// A server that runs out of descriptors hears nothing of it, and serves again once it has some.
const { spawn } = require('child_process');
const { once } = require('events');
const fs = require('fs');
const http = require('http');
const net = require('net');
const { createInterface } = require('readline');

function serve() {
  const held = [];
  const server = http.createServer((request, response) => response.end('ok'));
  const release = () => {
    for (const fd of held) fs.closeSync(fd);
    console.log('released');
  };
  process.stdin.on('end', () => server.close());
  // A client has connected by now, so the next poll meets the shortage.
  process.stdin.once('data', () => {
    setImmediate(() => setImmediate(release));
  });
  server.listen(0, '127.0.0.1', () => {
    const { stdout } = process;
    try {
      for (;;) held.push(fs.openSync(__filename));
    } catch (error) {
      stdout.write(`${error.code} ${server.address().port}\n`);
    }
  });
}

async function visit() {
  const child = spawn('sh', ['-c', 'ulimit -n 128; exec "$0" "$1" serve', process.execPath, __filename]);
  const exited = once(child, 'exit');
  child.stdin.on('error', () => {});
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const [code, port] = (await lines.next()).value.split(' ');
  const early = net.connect(port, '127.0.0.1').on('error', () => {});
  await once(early, 'connect');
  child.stdin.write('go');
  console.log(code, (await lines.next()).value);
  early.destroy();
  const [response] = await once(http.get({ host: '127.0.0.1', port, agent: false }), 'response');
  console.log(String(await response.toArray()));
  child.stdin.end();
  console.log(await exited);
}

if (process.argv[2] === 'serve') serve();
else visit();
