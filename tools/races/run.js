// Searches published releases for the races in races.json. See "Other people's bugs" in docs/explore.md.
const assert = require('node:assert');
const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { parseArgs } = require('node:util');
const races = require('./races.json');

const root = path.join(__dirname, '../..');
const REPLAYS = 10;
const FAILING_EXITS = [1, 124]; // 124 is that of a run that would wait for ever.
const WORDS = {
  PASSES: 'passes',
  PASSES_IN_THOSE_TRIED: 'passes',
  RACES: 'races',
  ALWAYS_FAILS: 'broken',
  NOT_EXPLORED: 'not run',
};
const WIDTHS = [20, 8, 9, 7, 9, 9, 15, 9, 0];
const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    into: { type: 'string', default: path.join(root, 'target/races') },
    gyre: { type: 'string', default: path.join(root, 'gyre') },
    seconds: { type: 'string', default: '60' },
    'fixed-seconds': { type: 'string', default: '60' },
    seed: { type: 'string', default: '0' },
  },
});

/** Gives a folder that holds one release of the race's package, and its test. */
function install(name, release) {
  const { package: wanted, [release]: version } = races[name];
  const folder = path.resolve(options.into, name, release);
  const installed = path.join(folder, 'node_modules', wanted, 'package.json');
  fs.mkdirSync(path.join(folder, 'tmp'), { recursive: true });
  if (!fs.existsSync(installed) || JSON.parse(fs.readFileSync(installed, 'utf8')).version !== version) {
    fs.writeFileSync(path.join(folder, 'package.json'), JSON.stringify({ dependencies: { [wanted]: version } }));
    const flags = ['--ignore-scripts', '--legacy-peer-deps', '--no-audit', '--no-fund', '--loglevel=error'];
    const npm = spawnSync('npm', ['install', ...flags], { cwd: folder, stdio: ['ignore', 'ignore', 'inherit'] });
    assert(npm.status === 0, `Could not install ${wanted}@${version}. ${npm.error ?? ''}`);
  }
  for (const file of [`${name}.test.js`, 'support.js']) {
    fs.copyFileSync(path.join(__dirname, 'tests', file), path.join(folder, file));
  }
  return folder;
}

function gyre(folder, ...args) {
  // A simulated run leaves what it wrote under TMPDIR.
  const env = { ...process.env, TMPDIR: path.join(folder, 'tmp') };
  const run = spawnSync(path.resolve(options.gyre), args, { cwd: folder, env, encoding: 'utf8' });
  if (run.error) throw run.error;
  return run;
}

function search(name, folder, seconds) {
  // Saved failures are tried first, and would spare the search its work.
  const schedules = path.join(folder, 'schedules');
  fs.rmSync(schedules, { recursive: true, force: true });
  const flags = [
    '--budget',
    `${seconds}s`,
    '--seed',
    options.seed,
    '--schedules',
    schedules,
    ...(races[name].flags ?? []),
  ];
  const run = gyre(folder, 'explore', '--test', '--json', ...flags, `${name}.test.js`);
  assert(run.stdout.startsWith('{'), `Could not search ${folder}:\n${run.stderr}`);
  const [{ verdict, runs }] = JSON.parse(run.stdout).report.tests;
  return { verdict, runs, schedule: verdict === 'RACES' && path.join(schedules, fs.readdirSync(schedules)[0]) };
}

/** Counts the replays that fail, and print what the first one did. */
function countReplays(folder, schedule) {
  const runs = Array.from({ length: REPLAYS }, () => gyre(folder, 'run', '--replay', schedule));
  return runs.filter((run) => FAILING_EXITS.includes(run.status) && run.stdout === runs[0].stdout).length;
}

function check(name) {
  const [faulty, fixed] = [install(name, 'faulty'), install(name, 'fixed')];
  const start = performance.now();
  const before = search(name, faulty, options.seconds);
  const seconds = ((performance.now() - start) / 1000).toFixed(1);
  const replays = before.schedule ? countReplays(faulty, before.schedule) : 0;
  const after = search(name, fixed, options['fixed-seconds']);
  const race = races[name];
  printRow(
    name,
    race.faulty,
    WORDS[before.verdict],
    before.runs,
    seconds,
    `${replays}/${REPLAYS}`,
    race.fixed,
    WORDS[after.verdict],
    after.runs,
  );
  return replays === REPLAYS && WORDS[after.verdict] === 'passes';
}

function printRow(...cells) {
  console.log(
    cells
      .map((cell, index) => String(cell).padEnd(WIDTHS[index]))
      .join('')
      .trimEnd(),
  );
}

const names = positionals.length > 0 ? positionals : Object.keys(races);
names.forEach((name) => assert(Object.hasOwn(races, name), `There is no race called ${name}`));
printRow('Race', 'Faulty', 'Verdict', 'Runs', 'Seconds', 'Replays', 'Fixed', 'Verdict', 'Runs');
const proved = names.filter(check).length;
console.log(`${proved} of ${names.length} were found, replayed every time, and raised no alarm once fixed.`);
process.exitCode = proved === names.length ? 0 : 1;
