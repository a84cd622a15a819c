// pino: JSON logs to standard output, child loggers, redaction, a buffered file, and a transport in a worker thread.
const pino = require('pino');
const { once } = require('node:events');
const fs = require('node:fs'),
  os = require('node:os'),
  path = require('node:path');
const options = {
  base: { app: 'shop' },
  timestamp: false,
  redact: ['user.password', 'cards[*].number'],
  serializers: {
    err: (e) => {
      const { stack, ...rest } = pino.stdSerializers.err(e);
      return { ...rest, hasStack: stack.includes('    at ') };
    },
  },
};
const log = pino(options, pino.destination({ dest: 1, sync: true }));
log.info('order %s has %d lines: %j', 'A-1', 2, { ok: true });
log.debug('hidden');
log
  .child({ request: 7 }, { level: 'debug' })
  .debug({ user: { name: 'Zoë', password: 'x' }, cards: [{ number: '1' }] }, 'login');
log.error(Object.assign(new TypeError('bad total', { cause: new Error('overflow') }), { code: 'E_TOTAL' }));
const loop = { big: 2n ** 70n };
loop.self = loop;
log.warn(loop, 'circular');
const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'pino-'));
async function drain(label, stream, file) {
  await once(stream, 'ready');
  stream.ref?.(); // a transport's worker does not keep the process alive by itself
  const logger = pino(options, stream);
  for (let i = 0; i < 2000; i++) logger.info({ i }, label);
  const closed = once(stream, 'close');
  stream.end();
  await closed;
  const lines = fs.readFileSync(file, 'utf8').trim().split('\n');
  log.info({
    lines: lines.length,
    ordered: lines.every((l, i) => JSON.parse(l).i === i),
    last: JSON.parse(lines.at(-1)),
  });
}
(async () => {
  const [a, b] = ['a.log', 'b.log'].map((n) => path.join(dir, n));
  await drain('buffered', pino.destination({ dest: a, sync: false, minLength: 4096 }), a);
  await drain('transport', pino.transport({ target: 'pino/file', options: { destination: b } }), b);
})().finally(() => fs.rmSync(dir, { recursive: true }));
