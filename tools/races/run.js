// Searches published releases for the races in races.json. See "Other people's bugs" in docs/explore.md.
const assert = require('node:assert');
const { execFileSync, spawnSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { parseArgs } = require('node:util');
const races = require('./races.json');

const root = path.join(__dirname, '../..');
const REPLAYS = 10;
const WIDTHS = [20, 8, 8, 7, 9, 9, 15, 10, 0];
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
    execFileSync('npm', ['install', ...flags], { cwd: folder });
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

function search(folder, file, seconds) {
  const limits = ['--budget', `${seconds}s`, '--seed', options.seed];
  const run = gyre(folder, 'explore', '--json', '--schedules', 'schedules', ...limits, file);
  assert(run.status === 0 || run.status === 1, `Could not search ${folder}:\n${run.stderr}`);
  const { runs, outcomes } = JSON.parse(run.stdout);
  assert(outcomes[0].exit === 0, `The test fails in the usual order in ${folder}`);
  return { runs, failure: outcomes.find((outcome) => outcome.exit !== 0) };
}

function countReplays(folder, file, failure) {
  const runs = Array.from({ length: REPLAYS }, () => gyre(folder, 'run', '--replay', failure.schedule, file));
  return runs.filter((run) => run.status === failure.exit && run.stdout === failure.stdout).length;
}

function check(name) {
  const file = `${name}.test.js`;
  const [faulty, fixed] = [install(name, 'faulty'), install(name, 'fixed')];
  const start = performance.now();
  const { runs, failure } = search(faulty, file, options.seconds);
  const seconds = ((performance.now() - start) / 1000).toFixed(1);
  const replays = failure ? countReplays(faulty, file, failure) : 0;
  const after = search(fixed, file, options['fixed-seconds']);
  const found = failure ? 'found' : 'MISSED';
  const alarm = after.failure ? 'ALARM' : 'no alarm';
  printRow(
    name,
    races[name].faulty,
    found,
    runs,
    seconds,
    `${replays}/${REPLAYS}`,
    races[name].fixed,
    alarm,
    after.runs,
  );
  return replays === REPLAYS && !after.failure;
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
printRow('Race', 'Faulty', 'Search', 'Runs', 'Seconds', 'Replays', 'Fixed', 'Search', 'Runs');
const proved = names.filter(check).length;
console.log(`${proved} of ${names.length} were found, replayed every time, and raised no alarm once fixed.`);
process.exitCode = proved === names.length ? 0 : 1;
