// The thread that runs the asynchronous hooks of `module.register`, one request at a time.
const { importDynamically } = require('internal/modules/esm');
const { asJavaScript } = require('internal/modules/formats');
const { runAsyncChain } = require('internal/modules/hook-chain');
const defaults = require('internal/modules/hook-defaults');
const { conditionsOf } = require('internal/modules/package-maps');
const thread = require('internal/worker/thread');
const { describeThrown } = require('internal/worker/thrown');
const native = binding('engine.Modules');

const UNSETTLED = 13;
const { port, answersSent } = thread.workerData;
const hooks = { resolve: [], load: [] };

async function resolve(specifier, context) {
  const { url, format, importAttributes } = await runAsyncChain(
    'resolve',
    hooks.resolve,
    defaults.resolve,
    specifier,
    context,
  );
  return { url, format, importAttributes };
}

/** CommonJS is left for its own loader to read, as Node's hooks expect. */
function loadByDefault(url, context) {
  const loaded = defaults.load(url, context);
  return loaded.format === 'commonjs' ? { ...loaded, source: null } : loaded;
}

async function load(url, context) {
  const { format, source } = await runAsyncChain('load', hooks.load, loadByDefault, url, context);
  return { format, source };
}

/** The loader cannot wait for a hook, so all that it will ask about a module's graph is found out first. */
async function importThroughHooks(specifier, parentURL) {
  const [resolved, loaded] = [new Map(), new Map()];
  const conditions = conditionsOf('import');
  async function visit(specifier, parentURL, importAttributes) {
    const found = await resolve(specifier, { conditions, importAttributes, parentURL });
    const { url, format } = found;
    resolved.set(`${parentURL}\0${specifier}`, { ...found, shortCircuit: true });
    if (loaded.has(url)) return;
    const module = await load(url, {
      conditions,
      format,
      importAttributes: found.importAttributes ?? importAttributes,
    });
    if (module.source == null) return;
    loaded.set(url, { ...module, shortCircuit: true });
    if (!module.format?.startsWith('module')) return;
    const { source } = asJavaScript(defaults.asText(module.source), url, module.format);
    for (const [request, attributes] of native.requests(native.compile(url, source)))
      await visit(request, url, attributes);
  }
  await visit(specifier, parentURL, {});
  const answers = require('internal/modules/hooks').registerHooks({
    resolve: (request, context, next) => resolved.get(`${context.parentURL}\0${request}`) ?? next(request),
    load: (url, _context, next) => loaded.get(url) ?? next(url),
  });
  try {
    return await importDynamically(specifier, parentURL, {});
  } finally {
    answers.deregister();
  }
}

async function register(specifier, parentURL, data) {
  const isFirst = hooks.resolve.length + hooks.load.length === 0;
  const module = await (isFirst
    ? importDynamically(specifier, parentURL, {})
    : importThroughHooks(specifier, parentURL));
  if (module.resolve) hooks.resolve.push(module.resolve);
  if (module.load) hooks.load.push(module.load);
  await module.initialize?.(data);
}

function send(answer) {
  port.postMessage(answer);
  Atomics.add(answersSent, 0, 1);
  Atomics.notify(answersSent, 0);
}

async function serve({ step, args }) {
  // With nothing else to wait for, a hook that never settles ends this thread instead of hanging both.
  port.unref();
  try {
    send({ result: await { register, resolve, load }[step](...args) });
  } catch (error) {
    send({ thrown: describeThrown(error) });
  }
  port.ref();
}

exports.main = () => {
  port.on('message', serve);
  process.on('beforeExit', () => {
    binding('Process').write(2, 'gyre: a hook of module.register() returned a promise that never settles\n');
    process.exit(UNSETTLED);
  });
  process.on('uncaughtException', (error) => {
    if (process.listenerCount('uncaughtException') > 1) return;
    require('internal/process/uncaught').report(error, require.locateError(error));
    process.exit(1);
  });
  process.on('exit', (exitCode) => send({ exitCode }));
};
