// fastify: plugin, hooks, schema validation and serialization, a streamed reply; client by node:http.
const http = require('node:http');
const { Readable } = require('node:stream');
const app = require('fastify')();
const hooks = [];
for (const h of ['onRequest', 'preValidation', 'preHandler', 'onSend'])
  app.addHook(h, async () => {
    hooks.push(h);
  });
app.addHook('onClose', async () => console.log('onClose'));
app.register(
  async (api) => {
    const body = {
      type: 'object',
      required: ['name'],
      properties: { name: { type: 'string' }, age: { type: 'integer', minimum: 0, default: 18 } },
    };
    api.post('/users', { schema: { body, response: { 201: body } } }, async (req, reply) => {
      reply.code(201);
      return { ...req.body, secret: 'dropped' };
    });
    api.get(
      '/sum/:a',
      { schema: { params: { type: 'object', properties: { a: { type: 'number' } } } } },
      async (req) => ({ sum: req.params.a + Number(req.query.b) }),
    );
    api.get('/lines', (req, reply) => reply.type('text/plain').send(Readable.from(['one\n', 'two\n', 'three\n'])));
    api.get('/boom', async () => {
      throw new Error('boom');
    });
  },
  { prefix: '/v1' },
);
const call = (method, path, json) =>
  new Promise((resolve, reject) => {
    const headers = json ? { 'content-type': 'application/json' } : {};
    http
      .request({ host: '127.0.0.1', port: app.server.address().port, method, path, headers }, async (res) => {
        const text = (await res.setEncoding('utf8').toArray()).join('');
        console.log(
          method,
          path,
          res.statusCode,
          res.headers['transfer-encoding'] || res.headers['content-length'],
          JSON.stringify(text),
        );
        console.log('  hooks:', hooks.splice(0).join(' '));
        resolve();
      })
      .on('error', reject)
      .end(json && JSON.stringify(json));
  });
(async () => {
  await app.listen({ host: '127.0.0.1', port: 0 });
  await call('POST', '/v1/users', { name: 'Ada' });
  await call('POST', '/v1/users', { name: 'Bob', age: -1 });
  for (const p of ['/v1/sum/1.5?b=2', '/v1/lines', '/v1/boom', '/nowhere']) await call('GET', p);
  console.log('inject', (await app.inject('/v1/sum/40?b=2')).json());
  await app.close();
})();
