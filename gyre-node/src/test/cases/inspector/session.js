// Only on: v8
const inspector = require('node:inspector');
const promises = require('node:inspector/promises');
const { Worker, isMainThread, parentPort } = require('node:worker_threads');
const vm = require('node:vm');

function codeOf(use) {
  try {
    use();
  } catch (error) {
    return error.code;
  }
}

async function coverage() {
  const session = new promises.Session();
  session.connect();
  await session.post('Profiler.enable');
  await session.post('Profiler.startPreciseCoverage', { callCount: true, detailed: true });
  [1, 2].map(require('./fixtures/branches').sign);
  const { result } = await session.post('Profiler.takePreciseCoverage');
  session.disconnect();
  const file = result.find(({ url }) => url.endsWith('branches.js'));
  return JSON.stringify([file.url.startsWith('file:///'), file.functions]);
}

async function main() {
  const session = new inspector.Session();
  console.log(
    process.features.inspector,
    inspector.url(),
    [() => session.post('Runtime.enable'), () => inspector.waitForDebugger(), () => session.connectToMainThread()].map(codeOf),
  );
  session.connect();
  console.log([() => session.connect(), () => session.post(1), () => session.post('a', 1)].map(codeOf));
  session.post('Runtime.evaluate', { expression: '"你好" + 2' }, (error, { result }) => console.log(error, result));
  session.post('No.such', (error) => console.log(error.code, error.message));

  session.post('Debugger.enable');
  session.on('Debugger.paused', ({ params: { callFrames } }) => {
    const [{ callFrameId }] = callFrames;
    session.post('Debugger.evaluateOnCallFrame', { callFrameId, expression: 'secret' }, (_, { result }) =>
      console.log('paused with', result.value),
    );
  });
  vm.runInNewContext('(function (secret) { debugger; })(42)');

  const heard = [];
  session.post('Runtime.enable');
  session.on('Runtime.consoleAPICalled', ({ params }) => heard.push([params.type, params.args[0].value]));
  console.info('to both');
  inspector.console.warn('to the inspector');
  session.post('Runtime.disable');
  console.log(heard);

  session.post('Runtime.evaluate', { expression: 'new Promise(() => {})', awaitPromise: true }, (error) =>
    console.log('unanswered:', error instanceof Error),
  );
  session.disconnect();

  console.log(await coverage());
  new Worker(__filename).on('message', (text) => console.log('worker', text));
}

if (isMainThread) main();
else coverage().then((text) => parentPort.postMessage(text));
