// The servers that wrk loads: server.js tcp|http|express [PACKAGES_FOLDER]. Each prints its port.
const http = require('node:http');

const servers = {
  tcp() {
    const reply = Buffer.from('HTTP/1.1 200 OK\r\nContent-Length: 5\r\n\r\nhello');
    return require('node:net').createServer({ noDelay: true }, (socket) => {
      socket.on('data', () => socket.write(reply)).on('error', () => socket.destroy());
    });
  },

  http: () => http.createServer((request, response) => response.end('hello')),

  express(packages) {
    const app = require(require.resolve('express', { paths: [packages] }))();
    app.get('/', (request, response) => response.json({ id: 7, name: 'Gyre', tags: ['loop', 'java'] }));
    return http.createServer(app);
  },
};

const server = servers[process.argv[2]](process.argv[3]);
server.listen({ port: 0, host: '127.0.0.1', backlog: 4096 }, () => console.log(String(server.address().port)));
