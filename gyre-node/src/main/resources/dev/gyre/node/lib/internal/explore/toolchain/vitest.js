// The half of vitest that stays real: its configuration, and the Vite server that resolves and compiles.
const { EventEmitter } = require('events');
const { importDynamically } = require('internal/modules/esm');
const { Module } = require('internal/modules/cjs');

const OLDEST_MAJOR = 4;
const POOL = 'gyre';
/** Whatever the project asks for, nothing is written beside it, and only the test runs. */
const SETTINGS = {
  watch: false,
  run: true,
  ui: false,
  api: false,
  cache: false,
  fsModuleCache: false,
  update: false,
  bail: 0,
  reporters: [{}],
  coverage: { enabled: false },
  includeTaskLocation: true,
};
const REPLIES = { start: 'started', collect: 'testfileFinished', stop: 'stopped' };

/** A worker that runs nothing, and notes what a real one would have been sent. */
class Recorder extends EventEmitter {
  name = 'forks';

  constructor(sent) {
    super();
    this.sent = sent;
  }

  send(message) {
    this.sent[message.type] = message;
    setImmediate(() => this.emit('message', { __vitest_worker_response__: true, type: REPLIES[message.type] }));
  }

  async start() {}

  async stop() {}

  deserialize(message) {
    return message;
  }
}

exports.start = async ({ words, scratch, locate }) => {
  const { version } = Module._load(locate('vitest/package.json'));
  if (parseInt(version, 10) < OLDEST_MAJOR)
    throw new Error(`exploring needs vitest ${OLDEST_MAJOR} or later, not ${version}`);
  Object.assign(process.env, { TEST: 'true', VITEST: 'true', NODE_ENV: process.env.NODE_ENV ?? 'test' });
  const { createMethodsRPC, createVitest, parseCLI } = await importDynamically('vitest/node', undefined, {});
  const { filter, options } = parseCLI(['vitest', ...words]);
  const { exclude: cliExclude, ...given } = options;
  const settings = {
    ...given,
    cliExclude: cliExclude && [cliExclude].flat(),
    ...SETTINGS,
    sequence: { ...given.sequence, seed: 1 },
  };
  const vitest = await createVitest('test', settings, { cacheDir: scratch });

  let sent;
  const createPoolWorker = ({ env, execArgv }) => new Recorder(Object.assign(sent, { env, execArgv }));
  // A global set-up may start servers and write files, so it belongs in the simulation.
  const root = vitest.getRootProject();
  const setUps = new Map([root, ...vitest.projects].map((project) => [project, project.config.globalSetup]));
  for (const { config } of setUps.keys()) {
    Object.assign(config, { globalSetup: [], isolate: true, pool: POOL, poolRunner: { name: POOL, createPoolWorker } });
  }
  const specifications = (await vitest.globTestSpecifications(filter)).filter(({ pool }) => pool !== 'typescript');

  async function settingsOf(file) {
    const specification = specifications.find(({ moduleId }) => moduleId === file);
    if (specification === undefined) throw new Error(`vitest does not take ${file} for a test`);
    const { project } = specification;
    if (project.config.browser?.enabled) throw new Error('it runs in a browser');
    sent = {};
    const { unhandledErrors } = await vitest.collectTests([specification]);
    if (sent.collect === undefined) throw unhandledErrors[0];
    const globalSetup = [...new Set([...setUps.get(project), ...setUps.get(root)])];
    return { ...sent, globalSetup, project: vitest.projects.indexOf(project) };
  }

  return {
    files: () => [...new Set(specifications.map(({ moduleId }) => moduleId))].sort(),
    async flags() {
      const first = specifications.find(({ project }) => !project.config.browser?.enabled);
      return first === undefined ? [] : (await settingsOf(first.moduleId)).execArgv;
    },
    settings: settingsOf,
    // JSON has made null of each undefined.
    call: (project, method, args) =>
      createMethodsRPC(vitest.projects[project])[method](...args.map((arg) => arg ?? undefined)),
  };
};
