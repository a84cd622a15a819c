// HTTPS on loopback: trust, the pool of sockets, client certificates and mistaken protocols.
const http = require('node:http');
const https = require('node:https');
const { once } = require('node:events');
const makeIdentity = require('./fixtures/identity');
const { listen, textOf } = require('../http/fixtures/wire');

const identity = makeIdentity();
const visitor = makeIdentity();
const options = { ...identity, ca: visitor.cert, requestCert: true, rejectUnauthorized: false };
const server = https.createServer(options, async (req, res) => {
  const { encrypted, authorized, servername } = req.socket;
  res.end(JSON.stringify({ encrypted, authorized, servername, bytes: (await textOf(req)).length }));
});

async function show(label, request, body) {
  try {
    const [res] = await once(request.end(body), 'response');
    console.log(label, res.socket.authorized, request.reusedSocket, await textOf(res));
    await new Promise(setImmediate);
  } catch (error) {
    console.log(label, error.code);
  }
}

(async () => {
  const target = { ...(await listen(server)), method: 'POST' };
  const trusting = { ...target, ca: identity.cert };
  await show('trusted', https.request(trusting));
  await show('again', https.request(trusting), 'a'.repeat(200_000));
  // The pooled socket was verified against a certificate that these do not trust.
  await show('untrusted', https.request(target));
  await show('other authority', https.request({ ...target, ca: visitor.cert }));
  await show('unchecked', https.request({ ...target, rejectUnauthorized: false }));
  await show('named', https.request({ ...trusting, headers: { host: 'localhost:1' } }));
  await show('misnamed', https.request({ ...trusting, servername: 'other.test' }));
  await show('visitor', https.request(`https://127.0.0.1:${target.port}/`, { ...trusting, ...visitor, agent: false }));
  await show('plain', http.request(target));
  await fetch(`https://127.0.0.1:${target.port}/`).catch((error) => console.log(error.message, error.cause.code));
  try {
    https.get('http://127.0.0.1/');
  } catch (error) {
    console.log(error.code, error.message);
  }
  console.log(https.globalAgent.defaultPort, https.globalAgent.protocol, server.headersTimeout);
  server.close();
})();
