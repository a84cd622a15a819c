// ws: server and client with compression, binary and fragmented messages, ping and close codes.
const { WebSocketServer, WebSocket } = require('ws');
const { once } = require('node:events');
const { createHash } = require('node:crypto');
(async () => {
  const wss = new WebSocketServer({
    host: '127.0.0.1',
    port: 0,
    perMessageDeflate: { threshold: 64 },
    handleProtocols: (p) => [...p].at(-1),
  });
  await once(wss, 'listening');
  const serverSawClose = new Promise((resolve) =>
    wss.on('connection', (peer, req) => {
      peer.on('message', (data, binary) =>
        peer.send(binary ? data.reverse() : `${req.url} ${String(data).toUpperCase()}`),
      );
      peer.on('close', (code, reason) => resolve(`${code} ${reason}`));
    }),
  );
  const ws = new WebSocket(`ws://127.0.0.1:${wss.address().port}/chat`, ['v1', 'v2']);
  await once(ws, 'open');
  console.log('open', ws.protocol, ws.extensions);
  const ask = async (data) => {
    ws.send(data);
    return (await once(ws, 'message'))[0];
  };
  console.log(String(await ask('grüße 🌍')));
  const big = await ask(Buffer.from(Array.from({ length: 200000 }, (_, i) => i % 251)));
  console.log('binary', big.length, createHash('sha256').update(big).digest('hex'));
  ws.send('frag', { fin: false });
  console.log(String(await ask('mented')));
  let inOrder = 0;
  for (let i = 0; i < 200; i++) if (String(await ask(`m${i}`)) === `/chat M${i}`) inOrder++;
  console.log('round trips', inOrder);
  ws.ping('alive?');
  console.log('pong', String((await once(ws, 'pong'))[0]));
  ws.close(4000, 'done');
  console.log('client close', (await once(ws, 'close'))[0], '| server close', await serverSawClose);
  wss.close(() => console.log('closed'));
})();
