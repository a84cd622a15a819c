// What random-order.js does not reach: state that packages read, old and web streams, signals, and bad arguments.
const { EventEmitter, once } = require('node:events');
const stream = require('node:stream');
const { text } = require('node:stream/consumers');

const { Duplex, PassThrough, Readable, Stream, Transform, Writable, compose, promises } = stream;
const pick = (object, names) => names.split(' ').map((name) => `${name}=${object[name]}`).join(' ');
const sink = (seen) => new Writable({ objectMode: true, write: (chunk, _encoding, done) => done(null, seen.push(`${chunk}`)) });
const upper = () => new TransformStream({ transform: (chunk, output) => output.enqueue(`${chunk}`.toUpperCase()) });
const idle = () => new Readable({ read() {} });
const oldStream = () => Object.assign(new Stream(), { readable: true });

const checks = {
  state() {
    const duplex = new Duplex({ read() {}, write() {}, highWaterMark: 3, encoding: 'hex' });
    duplex.push('ab');
    for (const chunk of ['a', 'bc', 'd']) duplex.write(chunk);
    duplex.pipe(new PassThrough());
    duplex.end();
    const shared = 'objectMode highWaterMark length ended destroyed closed errored errorEmitted autoDestroy emitClose';
    return [
      pick(duplex._readableState, `${shared} buffer flowing reading endEmitted encoding pipesCount paused`),
      pick(duplex._writableState, `${shared} ending finished needDrain writing corked pendingcb bufferedRequestCount`),
      duplex.writableBuffer.map(({ chunk, encoding }) => `${chunk} ${encoding}`),
    ];
  },
  classes() {
    function Old() {
      Transform.call(this);
    }
    Object.setPrototypeOf(Old.prototype, Transform.prototype);
    const old = new Old().on('mine', () => {}).on('data', () => {}).on('close', () => {});
    return [old instanceof Writable, old instanceof class extends Writable {}, Readable() instanceof Stream, old.eventNames()];
  },
  listeners() {
    const readable = idle().once('end', () => {}).on('mine', () => {});
    readable.emit('end');
    const left = readable.eventNames();
    return [left, readable.removeAllListeners().eventNames(), readable.listenerCount('end')];
  },
  longQueues: async () => {
    const through = new PassThrough({ objectMode: true, readableHighWaterMark: 5000 });
    through.cork();
    for (let i = 0; i < 3000; i++) through.write(i);
    const all = await through.end().toArray();
    return [all.length, all.every((value, i) => value === i)];
  },
  views() {
    const through = new PassThrough();
    through.write(new Uint16Array([0x6261]));
    through.push(new DataView(new Uint8Array([99]).buffer));
    return through.read();
  },
  async wrap() {
    const old = oldStream();
    const wrapped = Readable.wrap(old);
    for (const chunk of ['a', 'b']) old.emit('data', chunk);
    old.emit('end');
    return wrapped.toArray();
  },
  oldPipe() {
    const [old, seen] = [oldStream(), []];
    const destination = old.pipe(sink(seen));
    old.emit('data', 'a');
    old.emit('end');
    return [seen, destination.writableEnded, old.eventNames()];
  },
  oldFinished() {
    const old = Object.assign(new EventEmitter(), { writable: true, write() {} });
    const done = promises.finished(old, { cleanup: true });
    old.emit('finish');
    return done.then(() => old.eventNames());
  },
  async webPipeline() {
    const seen = [];
    await promises.pipeline(ReadableStream.from(['a', 'b']), upper(), sink(seen));
    await promises.pipeline(Readable.from(['c']), new WritableStream({ write: (chunk) => void seen.push(chunk) }));
    return seen;
  },
  webCompose: () => text(compose(upper(), new PassThrough(), upper()).end('abc')),
  webFailure: () => promises.pipeline(Readable.from('abc'), new WritableStream({ write: () => Promise.reject(new Error('full')) })),
  fromBlob: async () => (await Duplex.from(new Blob(['abc'])).toArray()).map((chunk) => chunk.byteLength),
  fromPromise: () => Duplex.from(Promise.resolve('a')).toArray(),
  fromWebPair: () => text(Duplex.from(upper()).end('abc')),
  operators: () => Readable.from([1, 2, 3, 4]).filter((n) => n > 1).flatMap((n) => [n, -n]).drop(1).take(4).reduce((a, b) => `${a} ${b}`),
  composed: () => Readable.from(['a']).compose(async function* (source) {
    for await (const chunk of source) yield chunk + chunk;
  }).toArray(),
  async abortedPipeline() {
    const [controller, source] = [new AbortController(), idle()];
    const done = promises.pipeline(source, sink([]), { signal: controller.signal });
    controller.abort('why');
    return done.catch((error) => [error.name, error.cause, source.destroyed]);
  },
  abortedStream: async () => (await once(new Writable({ signal: AbortSignal.abort('why') }), 'error'))[0].cause,
  abortedWatch: () => promises.finished(idle(), { signal: AbortSignal.abort() }),
  abortedMap: () => Readable.from([1]).map((n) => n, { signal: AbortSignal.abort() }).toArray(),
  async dispose() {
    const both = [idle(), sink([])];
    for (const each of both) await each[Symbol.asyncDispose]();
    return both.map((each) => [each.closed, each.errored.name]);
  },
  disposeFailed: () => idle().destroy(new Error('earlier'))[Symbol.asyncDispose](),
  disposeFailedWritable: () => sink([]).destroy(new Error('earlier'))[Symbol.asyncDispose](),
  disposeDestroyed: () => idle().destroy()[Symbol.asyncDispose](),
  disposeDestroyedWritable: () => sink([]).destroy()[Symbol.asyncDispose](),
  badHighWaterMark: () => new Duplex({ writableHighWaterMark: -1 }),
  badSharedHighWaterMark: () => new Duplex({ highWaterMark: 'a' }),
  badEncoding: () => new Writable({ defaultEncoding: 'nope' }),
  badChunk: () => new PassThrough().write(1),
  nullChunk: () => sink([]).write(null),
  nullValue: () => Readable.from([null]).toArray(),
  hugeRead: () => idle().read(2 ** 31),
  noRead: () => new Readable().toArray(),
  badStream: () => stream.finished({}, () => {}),
  badStage: () => promises.pipeline(idle(), () => 1, sink([])),
  badLastStage: () => promises.pipeline(idle(), () => 1),
  badSource: () => promises.pipeline(1, sink([])),
  closedStage: () => promises.pipeline(idle(), sink([]).destroy()),
  badCompose: () => compose(sink([]), idle()),
  badConcurrency: () => idle().map(String, { concurrency: 0 }),
  emptyReduce: () => Readable.from([]).reduce(String),
};

async function main() {
  for (const [name, check] of Object.entries(checks)) {
    try {
      console.log(name, JSON.stringify(await check()));
    } catch (error) {
      console.log(name, 'threw', error.name, error.code, error.message.split('\n')[0]);
    }
  }
}

main();
