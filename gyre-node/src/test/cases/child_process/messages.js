// The child sends every byte back, so each message crosses the channel both ways.
const { spawn } = require('node:child_process');
const { on, once } = require('node:events');

async function echo(serialization, messages) {
  const stdio = ['ignore', 'ignore', 'inherit', 'ipc'];
  const child = spawn('sh', ['-c', 'exec cat <&3 >&3'], { stdio, serialization });
  const heard = on(child, 'message');
  for (const message of messages) {
    child.send(message);
    const [reply] = (await heard.next()).value;
    console.log(reply.length > 100 ? reply.length : reply);
  }
  child.kill();
  await once(child, 'close');
  child.send('late', (error) => console.log(child.connected, error.code));
}

async function main() {
  await echo('json', ['line\nbreak', { 键: [1, null, new Date(0)] }, 'x'.repeat(300_000)]);
  const cycle = { map: new Map([[1n, new Set([/a/g])]]), bytes: Buffer.from('hi') };
  cycle.self = cycle;
  await echo('advanced', [cycle, new Float64Array([0.5, -0]), new Uint8Array(300_000)]);
}

main();
