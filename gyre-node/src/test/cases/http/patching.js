// The ways in which packages inherit from, patch and drive the HTTP classes.
const http = require('node:http');
const { HTTPParser, methods } = require('_http_common');
const { once } = require('node:events');
const net = require('node:net');
const { Writable } = require('node:stream');
const { inherits } = require('node:util');
const { listen, textOf } = require('./fixtures/wire');

function Injected(req) {
  http.ServerResponse.call(this, req);
  this.sendDate = false;
  this.assignSocket(new Writable({ write: (chunk, _, done) => console.log(JSON.stringify(`${chunk}`)) ?? done() }));
}
inherits(Injected, http.ServerResponse);

function Tunnel(target) {
  http.Agent.call(this);
  this.createConnection = (_options, done) => void setImmediate(done, null, net.connect(target));
}
inherits(Tunnel, http.Agent);

const helpers = Object.create(http.IncomingMessage.prototype, { agent: { get() { return this.headers.host; } } });

const server = http.Server((req, res) => {
  Object.setPrototypeOf(req, helpers);
  const { writeHead } = res;
  res.writeHead = (...args) => writeHead.apply(res.setHeader('X-Late', req.agent), args);
  res.end('patched');
});

(async () => {
  const injected = new Injected({ method: 'GET', httpVersionMajor: 1, httpVersionMinor: 1 });
  injected.write('a');
  await once(injected.end('b'), 'finish');
  console.log(JSON.stringify(injected._header), injected.headersSent, injected.writableFinished);

  const [res] = await once(http.get('http://elsewhere.test/', { agent: new Tunnel(await listen(server)) }), 'response');
  console.log(res.headers['x-late'], await textOf(res));
  server.close();

  const parser = new HTTPParser();
  parser.initialize(HTTPParser.REQUEST, {});
  parser[HTTPParser.kOnHeadersComplete] = (major, minor, fields, method, url) => console.log(major, minor, fields, methods[method], url);
  parser[HTTPParser.kOnBody] = (chunk) => console.log(`${chunk}`);
  parser[HTTPParser.kOnMessageComplete] = () => console.log('complete');
  console.log(parser.execute(Buffer.from('PATCH /a HTTP/1.1\r\nContent-Length: 2\r\n\r\nhi')));
})();
