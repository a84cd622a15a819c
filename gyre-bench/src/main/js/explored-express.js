// Three requests at once to an express server: explored-express.js PACKAGES_FOLDER.
const http = require('node:http');

const app = require(require.resolve('express', { paths: [process.argv[2]] }))();
app.get('/:delay', (request, response) => setTimeout(() => response.json({ ok: true }), request.params.delay));

const server = app.listen(0, '127.0.0.1', async () => {
  const ask = (delay) =>
    new Promise((answered) => {
      const options = { host: '127.0.0.1', port: server.address().port, path: `/${delay}`, agent: false };
      http.get(options, (response) => response.resume().on('end', () => answered(response.statusCode)));
    });
  console.log(await Promise.all([1, 2, 3].map(ask)));
  server.close();
});
