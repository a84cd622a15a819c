// The server that HttpSoak abuses. It echoes bodies, and /heap gives its heap after a collection.
const limits = { headersTimeout: 3000, requestTimeout: 5000, connectionsCheckingInterval: 500 };

const server = require('node:http').createServer(limits, (request, response) => {
  if (request.url === '/heap') {
    globalThis.gc();
    response.end(String(process.memoryUsage().heapUsed));
  } else {
    request.pipe(response);
  }
});
server.listen(0, '127.0.0.1', () => console.log(String(server.address().port)));
