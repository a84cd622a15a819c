// gyre --test
const flags = require('internal/flags');
const { openOutputs } = require('internal/test/outputs');
const { carryOut, planRun } = require('internal/test/run');
const { toPattern } = require('internal/test/selection');

function coverageOptions() {
  const percent = (kind) => Number(flags.value(`--test-coverage-${kind}`) ?? 0);
  return {
    coverage: true,
    coverageIncludeGlobs: flags.values('--test-coverage-include'),
    coverageExcludeGlobs: flags.has('--test-coverage-exclude') ? flags.values('--test-coverage-exclude') : undefined,
    lineCoverage: percent('lines'),
    branchCoverage: percent('branches'),
    functionCoverage: percent('functions'),
  };
}

function prepare(signal) {
  for (const flag of ['--test-name-pattern', '--test-skip-pattern'])
    for (const pattern of flags.values(flag)) toPattern(pattern, flag);
  const [index, total] = flags.value('--test-shard')?.split('/').map(Number) ?? [];
  const plan = planRun({
    globPatterns: process.argv.slice(1),
    concurrency: Number(flags.value('--test-concurrency')) || true,
    isolation: flags.value('--test-isolation'),
    shard: index === undefined ? undefined : { index, total },
    signal,
    ...(flags.has('--experimental-test-coverage') && coverageOptions()),
  });
  return { plan, outputs: openOutputs() };
}

exports.main = async () => {
  const interruption = new (require('internal/abort').AbortController)();
  require('events').setMaxListeners(0, interruption.signal);
  let plan, outputs;
  try {
    ({ plan, outputs } = prepare(interruption.signal));
  } catch (error) {
    require('internal/stdio').write(2, `${error.message}\n`);
    process.exit(1);
  }
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => interruption.abort());
  if (!(await carryOut(plan, outputs.emit))) process.exitCode = 1;
  await outputs.end();
};
