// However the server is bound, one of the addresses of "localhost" reaches it.
const { once } = require('node:events');
const http = require('node:http');

async function main() {
  for (const host of [undefined, 'localhost', '127.0.0.1']) {
    const server = http.createServer((request, response) => response.end(`${request.url} on ${host}`));
    await once(server.listen(0, host), 'listening');
    const response = await fetch(`http://localhost:${server.address().port}/hello`);
    console.log(await response.text());
    await once(server.close(), 'close');
  }
}

main();
