// axios: interceptors, redirect, gzip, multipart, streamed response, errors, timeout and abort.
const axios = require('axios');
const http = require('node:http'),
  zlib = require('node:zlib');
const server = http
  .createServer(async (req, res) => {
    const body = Buffer.concat(await req.toArray()).toString();
    if (req.url === '/hang') return server.emit('hanging');
    if (req.url === '/moved') return res.writeHead(302, { location: '/gzip' }).end();
    if (req.url === '/gzip')
      return res.writeHead(200, { 'content-encoding': 'gzip' }).end(zlib.gzipSync('{"zipped":true}'));
    if (req.url === '/teapot') return res.writeHead(418).end('short and stout');
    if (req.url === '/form') return res.end(JSON.stringify(body.match(/name="[^"]+"/g)));
    res.end(
      JSON.stringify({
        method: req.method,
        url: req.url,
        trace: req.headers['x-trace'],
        type: req.headers['content-type'],
        body,
      }),
    );
  })
  .listen(0, '127.0.0.1', async () => {
    const api = axios.create({ baseURL: `http://127.0.0.1:${server.address().port}`, proxy: false });
    let n = 0;
    api.interceptors.request.use((c) => {
      c.headers['x-trace'] = `t${++n}`;
      return c;
    });
    const show = (label, p) =>
      p.then(
        (r) => console.log(label, r.status, JSON.stringify(r.data)),
        (e) => console.log(label, e.name, e.code, e.message, e.response?.data),
      );
    await show('get', api.get('/echo', { params: { q: 'a b', ids: [1, 2] } }));
    await show('post', api.post('/echo', { name: 'Zoë' }));
    await show('urlencoded', api.put('/echo', new URLSearchParams({ a: '1&2' })));
    const form = new FormData();
    form.append('title', 'report');
    form.append('file', new Blob(['abc']), 'a.txt');
    await show('multipart', api.post('/form', form));
    await show('redirect', api.get('/moved'));
    await show('status', api.get('/teapot'));
    console.log('stream', (await (await api.get('/gzip', { responseType: 'stream' })).data.toArray()).join(''));
    const abort = new AbortController();
    server.once('hanging', () => abort.abort());
    await show('abort', api.get('/hang', { signal: abort.signal }));
    await show('timeout', api.get('/hang', { timeout: 100 }));
    server.close(() => console.log('closed'));
    server.closeAllConnections();
  });
