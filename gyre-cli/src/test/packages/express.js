// express: router, JSON body, static file, error handler; client by fetch.
const express = require('express');
const fs = require('node:fs'),
  os = require('node:os'),
  path = require('node:path');
const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'express-'));
fs.writeFileSync(path.join(dir, 'hello.txt'), 'hello from a static file\n');
const orders = [];
const api = express.Router();
api.post('/orders', (req, res) => {
  orders.push({ id: orders.length + 1, ...req.body });
  res.status(201).json(orders.at(-1));
});
api.get('/orders/:id', (req, res) => {
  const o = orders[req.params.id - 1];
  o ? res.json({ ...o, query: req.query }) : res.sendStatus(404);
});
api.get('/fail', async () => {
  await null;
  throw Object.assign(new Error('out of stock'), { status: 409 });
});
const app = express().use(express.json()).use('/api', api).use('/static', express.static(dir));
app.get('/old', (req, res) => res.cookie('seen', 'a b').redirect(301, '/static/hello.txt'));
app.use((err, req, res, _next) => res.status(err.status).json({ error: err.type || err.message }));
const server = app.listen(0, '127.0.0.1', async () => {
  const show = async (url, init = {}, ...names) => {
    const r = await fetch(`http://127.0.0.1:${server.address().port}${url}`, init);
    console.log(init.method || 'GET', url, r.status, r.headers.get('content-type'), JSON.stringify(await r.text()));
    for (const n of names) console.log(`  ${n}: ${r.headers.get(n)}`);
    return r;
  };
  const post = (body) => ({ method: 'POST', headers: { 'content-type': 'application/json' }, body });
  try {
    await show('/api/orders', post('{"item":"café","qty":2}'), 'etag', 'content-length');
    await show('/api/orders', post('{"item":'));
    await show('/api/orders/1?tag=a&tag=b');
    await show('/api/orders/7');
    await show('/api/fail');
    const file = await show('/static/hello.txt');
    await show('/static/hello.txt', { headers: { range: 'bytes=6-9' } }, 'content-range');
    await show('/static/hello.txt', {
      headers: { 'if-none-match': file.headers.get('etag'), 'cache-control': 'max-age=0' },
    });
    await show('/old', { redirect: 'manual' }, 'location', 'set-cookie');
    await show('/old');
  } finally {
    fs.rmSync(dir, { recursive: true });
    server.close(() => console.log('closed'));
  }
});
