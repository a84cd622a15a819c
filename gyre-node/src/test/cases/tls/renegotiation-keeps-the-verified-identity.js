// After a TLS 1.2 client renegotiates with another certificate, a server that rejects the unauthorized never reports authorized: true with an unverified subject.
const crypto = require('node:crypto'), net = require('node:net'), tls = require('node:tls'), { once } = require('node:events');
const { make } = require('./fixtures/certificates.cjs');
const root = make('root', { authority: true }), own = make('server'), member = make('member', { issuer: root }), stranger = make('stranger');
// tls.connect cannot change its certificate, so the client is written out here: ECDHE-ECDSA-AES128-GCM-SHA256 on P-256 only.
const cat = (...parts) => Buffer.concat(parts.map((part) => (typeof part === 'string' ? Buffer.from(part, 'hex') : part)));
const int = (size, value) => cat(value.toString(16).padStart(2 * size, '0')), sized = (size, ...parts) => cat(int(size, cat(...parts).length), ...parts);
function prf(secret, label, ...seeds) {
  const mac = (...parts) => crypto.createHmac('sha256', secret).update(cat(...parts)).digest(), seed = cat(Buffer.from(label), ...seeds);
  return cat(mac(mac(seed), seed), mac(mac(mac(seed)), seed));
}
async function client(socket, identities) {
  const chunks = socket[Symbol.asyncIterator](); let input = cat(), messages = cat(), finished = cat(), log, keys, out, into;
  const take = async (size) => { while (input.length < size) input = cat(input, (await chunks.next()).value); const head = input.subarray(0, size); input = input.subarray(size); return head; };
  const gcm = (create, side, type, nonce, size) => create('aes-128-gcm', side.key, cat(side.salt, nonce)).setAAD(cat(int(8, side.count++), type, '0303', int(2, size)));
  const seal = (type, body, nonce = int(8, out.count), cipher = gcm(crypto.createCipheriv, out, type, nonce, body.length)) => cat(nonce, cipher.update(body), cipher.final(), cipher.getAuthTag());
  const record = (type, body) => socket.write(cat(type, '0303', sized(2, out ? seal(type, body) : body)));
  const send = (type, ...body) => { log.push(cat(type, sized(3, ...body))); record('16', log.at(-1)); };
  async function until(wanted) {
    while (messages.length < 4 || messages.length < 4 + messages.readUIntBE(1, 3)) {
      const head = await take(5); let body = await take(head.readUInt16BE(3));
      if (into) body = gcm(crypto.createDecipheriv, into, int(1, head[0]), body.subarray(0, 8), body.length - 24).update(body.subarray(8, -16));
      if (head[0] === 20) into = { key: keys.subarray(16, 32), salt: keys.subarray(36, 40), count: 0 }; else if (head[0] === 22) messages = cat(messages, body); else throw new Error('alert');
    }
    const message = messages.subarray(0, 4 + messages.readUIntBE(1, 3)); messages = messages.subarray(message.length); log.push(message);
    return message[0] === wanted ? message.subarray(4) : until(wanted);
  }
  for (const { key, cert } of identities) {
    const mine = crypto.randomBytes(32), ecdh = crypto.createECDH('prime256v1'), point = ecdh.generateKeys(); log = [];
    send('01', '0303', mine, '000002c02b0100', sized(2, '000a000400020017', '000b00020100', '000d000400020403', 'ff01', sized(2, sized(1, finished))));
    const theirs = (await until(2)).subarray(2, 34), master = prf(ecdh.computeSecret((await until(12)).subarray(4, 69)), 'master secret', mine, theirs).subarray(0, 48);
    await until(14); keys = prf(master, 'key expansion', theirs, mine);
    send('0b', sized(3, sized(3, new crypto.X509Certificate(cert).raw))); send('10', sized(1, point)); send('0f', '0403', sized(2, crypto.sign('sha256', cat(...log), key)));
    record('14', cat('01')); out = { key: keys.subarray(0, 16), salt: keys.subarray(32, 36), count: 0 };
    send('14', (finished = prf(master, 'client finished', crypto.createHash('sha256').update(cat(...log)).digest()).subarray(0, 12)));
    await until(20); record('17', cat('3f')); await take((await take(5)).readUInt16BE(3)); into.count++; // Asks, and waits for the server's reply.
  }
}
async function check(label, rejectUnauthorized, identities) {
  const seen = [], report = (socket) => seen.push(socket.authorized ? `authorized as ${socket.getPeerCertificate().subject.CN}` : 'not authorized');
  const server = tls.createServer({ ...own, ca: root.cert, requestCert: true, rejectUnauthorized }, (socket) => socket.on('error', () => {}).on('data', () => report(socket) && socket.write('!')));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const socket = net.connect(server.address().port, '127.0.0.1');
  await client(socket, identities).catch(() => seen.push('refused'));
  socket.destroy(); server.close(); console.log(`${label}: ${seen.join(', then ')}`);
}
check('stranger', true, [stranger]).then(() => check('member, then member', true, [member, member])).then(() => check('member, then stranger', true, [member, stranger]));
