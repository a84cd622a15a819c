// Serves HttpInteropTest, on Gyre or on Node. Takes the scheme and a file to write its certificate to; prints its port.
const fs = require('node:fs');
const zlib = require('node:zlib');

const [scheme, certificateFile] = process.argv.slice(2);
const options = scheme === 'https' ? require('../cases/https/fixtures/identity')() : {};
fs.writeFileSync(certificateFile, options.cert ?? '');

const visited = new WeakSet();
const routes = {
  '/hello': (req, res) => res.end(`你好 on a ${visited.has(req.socket) ? 'kept' : 'new'} connection\n`),
  '/echo': (req, res) => req.pipe(res),
  '/moved': (req, res) => res.writeHead(302, { location: '/packed' }).end(),
  '/packed': (req, res) => res.writeHead(200, { 'content-encoding': 'gzip' }).end(zlib.gzipSync('unpacked\n')),
  '/trailers'(req, res) {
    res.write('body');
    res.addTrailers({ sum: '4' });
    res.end();
  },
  '/quit': (req, res) => res.setHeader('connection', 'close').end(() => server.close()),
};

const server = require(`node:${scheme}`).createServer({ ...options, keepAliveTimeout: 0 }, (req, res) => {
  routes[req.url](req, res);
  visited.add(req.socket);
});
server.on('upgrade', (req, socket) => {
  socket.write('HTTP/1.1 101 Switching Protocols\r\nConnection: upgrade\r\nUpgrade: echo\r\n\r\n');
  socket.once('data', (data) => socket.end(data));
});
server.listen(0, '127.0.0.1', () => console.log(`${server.address().port}`));
