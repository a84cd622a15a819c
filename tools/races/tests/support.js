// What several of the tests need. Nothing here delays or reorders anything.
const { once } = require('node:events');
const fs = require('node:fs');
const http = require('node:http');
const os = require('node:os');
const path = require('node:path');

/** Makes a folder that holds these files, and gives a function from names to paths in it. */
function folder(t, files = {}) {
  const root = fs.mkdtempSync(path.join(os.tmpdir(), 'race-'));
  t.after(() => fs.rmSync(root, { recursive: true, force: true }));
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
    fs.writeFileSync(path.join(root, name), text);
  }
  return (name = '') => path.join(root, name);
}

/** Gives the server's port. The server and its connections end with the test. */
async function listen(t, server) {
  const sockets = [];
  server.on('connection', (socket) => sockets.push(socket.on('error', () => {})));
  t.after(() => {
    server.close();
    sockets.forEach((socket) => socket.destroy());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server.address().port;
}

/** Posts the files as a form, and gives the answer's text. */
async function upload(port, files) {
  const parts = Object.entries(files).map(
    ([name, text]) => `--edge\r\nContent-Disposition: form-data; name="file"; filename="${name}"\r\n\r\n${text}\r\n`,
  );
  const headers = { 'content-type': 'multipart/form-data; boundary=edge' };
  const request = http.request({ host: '127.0.0.1', port, method: 'POST', headers, agent: false });
  const [response] = await once(request.end(`${parts.join('')}--edge--\r\n`), 'response');
  return (await response.setEncoding('utf8').toArray()).join('');
}

module.exports = { folder, listen, upload };
