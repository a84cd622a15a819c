// Runs the sample projects of examples/tests on Gyre, and compares each test's result with Node 24's.
// Usage: node tools/check-runners.js [NAME...] [--gyre FILE] [--record] [--explore]
// On Node 24 it also compares the times. On another Node it compares with the results that --record saved.
// With --explore it also has `gyre explore --test` find each project's race, and replays that order on the mended code.
const assert = require('node:assert');
const { execFileSync, spawnSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { parseArgs } = require('node:util');

const root = path.join(__dirname, '..');
const isNode24 = process.version.startsWith('v24.') && !process.versions.java;
const LONGEST_MILLIS = 300_000;
const TIMED_RUNS = 3;
const TICKS_PER_SECOND = 100;
const REPORT = 'report.out';

const fromTap = (text) =>
  [...text.matchAll(/^ +(not )?ok \d+ - (.*)/gm)].map(([, not, name]) => [name, not ? 'failed' : 'passed']);

const fromMocha = (text) =>
  JSON.parse(text).tests.map(({ title, err }) => [title, err.message === undefined ? 'passed' : 'failed']);

const fromJest = (text) =>
  JSON.parse(text).testResults.flatMap((file) => file.assertionResults.map(({ title, status }) => [title, status]));

/** The arguments that make each runner write its report, and what reads that. */
const RUNNERS = {
  'node-test': [
    `--experimental-test-module-mocks --test --test-reporter=tap --test-reporter-destination=${REPORT}`,
    fromTap,
  ],
  mocha: [`node_modules/mocha/bin/mocha.js --reporter=json --reporter-option=output=${REPORT}`, fromMocha],
  jest: [`node_modules/jest/bin/jest.js --json --outputFile=${REPORT}`, fromJest],
  vitest: [`node_modules/vitest/vitest.mjs run --reporter=json --outputFile=${REPORT}`, fromJest],
};

const RACING_TESTS = {
  'node-test': 'lets a user override a default',
  mocha: 'audits a new note',
  jest: 'shows a delivery that arrives during a count',
  vitest: 'replaces an old report',
};

const useSources = (sample, kind, folder) =>
  fs.cpSync(path.join(sample, kind), path.join(folder, 'src'), { recursive: true });

function install(sample, folder) {
  fs.cpSync(sample, folder, { recursive: true });
  // With its race left in, a project would now and then give other results.
  useSources(sample, 'fixed', folder);
  execFileSync('npm', ['install', '--ignore-scripts', '--no-audit', '--no-fund', '--silent'], { cwd: folder });
}

function childrensCpuSeconds() {
  const [user, system] = fs.readFileSync('/proc/self/stat', 'utf8').split(') ').at(-1).split(' ').slice(13);
  return (Number(user) + Number(system)) / TICKS_PER_SECOND;
}

function run(program, name, folder) {
  const [words, read] = RUNNERS[name];
  const report = path.join(folder, REPORT);
  fs.rmSync(report, { force: true });
  const [cpuBefore, start] = [childrensCpuSeconds(), performance.now()];
  const ended = spawnSync(program, words.split(' '), { cwd: folder, encoding: 'utf8', timeout: LONGEST_MILLIS });
  const [cpu, wall] = [childrensCpuSeconds() - cpuBefore, (performance.now() - start) / 1000];
  assert(fs.existsSync(report), `${program} wrote no report:\n${ended.error ?? ended.stdout + ended.stderr}`);
  return {
    cpu,
    wall,
    results: { exit: ended.status, tests: Object.fromEntries(read(fs.readFileSync(report, 'utf8'))) },
  };
}

/** The best of a few runs in turn, now that the first of each has filled the caches. */
function compareTimes(gyre, name, folder) {
  const pairs = Array.from({ length: TIMED_RUNS }, () =>
    [gyre, process.execPath].map((program) => run(program, name, folder)),
  );
  const ratio = (measure) => {
    const [own, nodes] = [0, 1].map((side) => Math.min(...pairs.map((pair) => pair[side][measure])));
    return `${measure} ${own.toFixed(2)} s / ${nodes.toFixed(2)} s = ${(own / nodes).toFixed(1)}`;
  };
  return `Gyre / Node: ${ratio('wall')}, ${ratio('cpu')}`;
}

function checkRace(gyre, name, sample, folder) {
  const expect = (exit, words) => {
    const ended = spawnSync(gyre, words, { cwd: folder, encoding: 'utf8', timeout: LONGEST_MILLIS });
    assert.strictEqual(
      ended.status,
      exit,
      `gyre ${words.join(' ')} gave ${ended.status}:\n${ended.stdout}${ended.stderr}`,
    );
    return ended.stdout + ended.stderr;
  };
  const schedules = path.join(folder, '.gyre/schedules');
  fs.rmSync(schedules, { recursive: true, force: true });
  useSources(sample, 'src', folder);
  const found = expect(1, ['explore', '--test', '--test-name-pattern', RACING_TESTS[name]]);
  const [verdict] = new RegExp(`${RACING_TESTS[name]} \\(\\d+ runs\\) races`).exec(found) ?? assert.fail(found);
  const replay = ['run', '--replay', path.join(schedules, fs.readdirSync(schedules)[0])];
  expect(1, replay);
  useSources(sample, 'fixed', folder);
  const { stderr } = spawnSync(gyre, replay, { cwd: folder, encoding: 'utf8', timeout: LONGEST_MILLIS });
  const [mended] = /that order (now passes|can no longer happen)/.exec(stderr) ?? assert.fail(stderr);
  return `\n  ${verdict}. Mended: ${mended}`;
}

function check(name, { gyre, record, explore }) {
  assert(Object.hasOwn(RUNNERS, name), `There is no sample called ${name}`);
  assert(isNode24 || !record, '--record needs real Node 24');
  const [sample, folder] = ['examples/tests', 'target/runners'].map((parent) => path.join(root, parent, name));
  const recorded = path.join(sample, 'node24.json');
  install(sample, folder);
  const expected = isNode24 ? run(process.execPath, name, folder).results : require(recorded);
  if (record) fs.writeFileSync(recorded, `${JSON.stringify(expected, null, 2)}\n`);
  const statuses = Object.values(expected.tests);
  assert(statuses.includes('passed') && statuses.includes('failed'), 'The sample must have a pass and a failure');
  assert.deepStrictEqual(run(gyre, name, folder).results, expected);
  const times = isNode24 ? compareTimes(gyre, name, folder) : '';
  return `${statuses.length} results agree. ${times}${explore ? checkRace(gyre, name, sample, folder) : ''}`;
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    gyre: { type: 'string', default: path.join(root, 'gyre') },
    record: { type: 'boolean' },
    explore: { type: 'boolean' },
  },
});
for (const name of positionals.length > 0 ? positionals : Object.keys(RUNNERS)) {
  try {
    console.log(`ok ${name}: ${check(name, { ...values, gyre: path.resolve(values.gyre) })}`);
  } catch (failure) {
    console.log(`FAILED ${name}\n${failure.message}`);
    process.exitCode = 1;
  }
}
