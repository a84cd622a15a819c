// Runs the listed tests of Node's own suite on Gyre, and reports each that differs from expected-failures.txt.
const { execFile } = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { parseArgs, promisify } = require('node:util');

const USAGE = 'Usage: node tools/node-suite/run.js CHECKOUT [PART_OF_NAME...] [--gyre FILE] [--jobs N] [--seconds N]';
const LINES_OF_FAILURE = 25;
// A test can reach only itself. The shell stays as process 1, so that the test hears signals as any process does.
const ISOLATION = [
  ...['--net', '--pid', '--fork', '--mount-proc', '--kill-child'],
  ...['sh', '-c', 'ip link set lo up && "$@"; exit $?', 'sh'],
];

const execute = promisify(execFile);
const linesOf = (name) => fs.readFileSync(path.join(__dirname, name), 'utf8').match(/^[^#\s].*/gm) ?? [];

function refuse(reason) {
  console.error(`${reason}\n${USAGE}`);
  process.exit(2);
}

function readSettings() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      gyre: { type: 'string', default: path.join(__dirname, '../../gyre') },
      jobs: { type: 'string', default: '2' },
      seconds: { type: 'string', default: '60' },
    },
  });
  const [checkout, ...parts] = positionals;
  if (!checkout || !fs.existsSync(path.join(checkout, 'test/parallel'))) refuse('CHECKOUT must hold test/parallel.');
  const [jobs, seconds] = [Number(values.jobs), Number(values.seconds)];
  if (![jobs, seconds].every((n) => Number.isInteger(n) && n > 0)) refuse('--jobs and --seconds count from 1.');
  return { checkout: path.resolve(checkout), gyre: path.resolve(values.gyre), parts, jobs, seconds };
}

/** Why the test failed, or undefined if it passed. */
async function failureOf(test, { checkout, gyre, seconds }) {
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'node-suite-'));
  const running = execute('unshare', [...ISOLATION, gyre, path.join(checkout, 'test', test)], {
    cwd: checkout,
    env: { ...process.env, NODE_SKIP_FLAG_CHECK: '1', NODE_TEST_DIR: scratch },
    timeout: seconds * 1000,
    killSignal: 'SIGKILL',
    maxBuffer: 2 ** 28,
  });
  running.child.stdin.end();
  try {
    const { stdout } = await running;
    return stdout.match(/.*# Skipped.*/)?.[0];
  } catch ({ killed, code, stdout, stderr }) {
    const lines = (stderr || stdout).trimEnd().split('\n', LINES_OF_FAILURE);
    return [killed ? `still running after ${seconds} s` : `exit ${code}`, ...lines].join('\n    ');
  } finally {
    await execute('rm', ['-rf', scratch]);
  }
}

async function main() {
  const settings = readSettings();
  const { parts, gyre, jobs } = settings;
  const tests = linesOf('tests.txt').filter((test) => parts.length === 0 || parts.some((part) => test.includes(part)));
  if (tests.length === 0) refuse('No listed test has such a name.');
  const expectedFailures = new Set(linesOf('expected-failures.txt').map((line) => line.split(' ')[0]));
  await execute('unshare', [...ISOLATION, 'true']).catch(({ message }) => refuse(`Needs root and ip. ${message}`));
  // In a checkout this builds, which a test's namespace has no network for.
  process.stdout.write((await execute(gyre, ['--version'])).stdout);

  let [passed, differences] = [0, 0];
  const waiting = tests.values();
  async function work() {
    for (const test of waiting) {
      const failure = await failureOf(test, settings);
      if (failure === undefined) passed++;
      if ((failure !== undefined) === expectedFailures.has(test)) continue;
      differences++;
      console.log(failure === undefined ? `PASSED, but is listed as failing: ${test}` : `FAILED ${test}: ${failure}`);
    }
  }
  await Promise.all(Array.from({ length: jobs }, work));
  console.log(`${passed} of ${tests.length} passed; ${differences} not as expected`);
  process.exitCode = differences === 0 ? 0 : 1;
}

main();
