// Talks to server.js for HttpInteropTest, on Gyre or on Node. Takes the server's origin and its certificate's file.
const fs = require('node:fs');
const { once } = require('node:events');
const { buffer } = require('node:stream/consumers');

const [origin, certificateFile] = process.argv.slice(2);
const client = require(`node:${origin.split(':')[0]}`);
const agent = new client.Agent({ keepAlive: true, maxSockets: 1, ca: fs.readFileSync(certificateFile) });
const request = (path, options) => client.request(origin + path, { agent, ...options });
const answerTo = async (outgoing) => (await once(outgoing, 'response'))[0];

(async () => {
  for (let i = 0; i < 2; i++) console.log(`${await buffer(await answerTo(request('/hello').end()))}`.trim());

  const large = Buffer.alloc(1 << 20, '0123456789');
  const upload = request('/echo', { method: 'POST', headers: { expect: '100-continue' } });
  upload.on('continue', () => upload.end(large));
  console.log('echoed', large.equals(await buffer(await answerTo(upload))));

  const chunked = await answerTo(request('/trailers').end());
  console.log(`${await buffer(chunked)}`, chunked.trailers.sum);

  const upgrading = request('/', { headers: { connection: 'upgrade', upgrade: 'echo' } });
  const [, socket] = await once(upgrading.end(), 'upgrade');
  socket.write('upgraded');
  console.log(`${await buffer(socket)}`);

  // fetch() has no option for certificates; it trusts NODE_EXTRA_CA_CERTS.
  console.log((await (await fetch(`${origin}/moved`)).text()).trim());
  await buffer(await answerTo(request('/quit').end()));
})();
