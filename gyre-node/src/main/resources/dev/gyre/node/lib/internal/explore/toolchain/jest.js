// The half of jest that stays real: its configuration, its map of files, its resolver and its transformers.
const { loadJest } = require('internal/explore/jest-packages');

const OLDEST_MAJOR = 29;
/** Whatever the project asks for, nothing is written beside it, and only the test runs. */
const SETTINGS = {
  coverage: false,
  collectCoverage: false,
  detectLeaks: false,
  detectOpenHandles: false,
  randomize: false,
  seed: 1,
  watch: false,
  watchAll: false,
  watchman: false,
};

function once(make) {
  let made;
  return () => (made ??= make());
}

async function openProject(config) {
  const { default: Runtime } = loadJest('jest-runtime');
  await loadJest('jest-resolve').preloadResolver?.(config.resolver);
  const context = await Runtime.createContext(config, { maxWorkers: 1, watch: false, watchman: false });
  return { config, context, transformer: once(() => loadJest('@jest/transform').createScriptTransformer(config)) };
}

exports.start = async ({ words, scratch }) => {
  const { version } = loadJest('jest', 'package.json');
  if (parseInt(version, 10) < OLDEST_MAJOR)
    throw new Error(`exploring needs jest ${OLDEST_MAJOR} or later, not ${version}`);
  const isOldest = parseInt(version, 10) === OLDEST_MAJOR;
  process.env.NODE_ENV ??= 'test';
  const argv = await loadJest('jest-cli', isOldest ? 'build/run.js' : 'build/index.js').buildArgv(words);
  const { readConfigs } = loadJest('jest-config');
  const { globalConfig, configs } = await readConfigs(
    { ...argv, ...SETTINGS, cacheDirectory: scratch },
    argv.projects ?? [process.cwd()],
  );
  const isSelected = ({ displayName }) =>
    (argv.selectProjects?.includes(displayName?.name) ?? true) && !argv.ignoreProjects?.includes(displayName?.name);
  const projects = await Promise.all(configs.filter(isSelected).map(openProject));

  const { SearchSource } = loadJest('@jest/core');
  const projectOfFile = new Map();
  for (const [index, { config, context }] of projects.entries()) {
    const { tests } = await new SearchSource(context).getTestPaths(globalConfig, ...(isOldest ? [] : [config]));
    for (const { path } of tests) if (!projectOfFile.has(path)) projectOfFile.set(path, index);
  }

  const { default: Resolver } = loadJest('jest-resolve');
  return {
    files: () => [...projectOfFile.keys()].sort(),
    settings(file) {
      const project = projectOfFile.get(file);
      if (project === undefined) throw new Error(`jest does not take ${file} for a test`);
      const { config, context } = projects[project];
      return { project, globalConfig, config, moduleMap: context.moduleMap.toJSON() };
    },
    findNodeModule: (...args) => Resolver.findNodeModule(...args),
    findNodeModuleAsync: (...args) => Resolver.findNodeModuleAsync(...args),
    async transformer(project, method, ...args) {
      return (await projects[project].transformer())[method](...args);
    },
  };
};
