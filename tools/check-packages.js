// Runs programs that use npm packages on Gyre, and compares each with what Node 24 printed.
// Usage: node tools/check-packages.js [NAME...]. With --install, it only makes target/packages.
const assert = require('node:assert');
const { execFileSync, spawnSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');

const root = path.join(__dirname, '..');
const folder = path.join(root, 'target/packages');
const LONGEST_MILLIS = 300_000;

function install() {
  fs.cpSync(path.join(root, 'gyre-cli/src/test/packages'), folder, { recursive: true });
  execFileSync('npm', ['install', '--ignore-scripts', '--no-audit', '--no-fund', '--silent'], { cwd: folder });
}

function check(name) {
  const file = [`${name}.js`, `${name}.mjs`].find((candidate) => fs.existsSync(path.join(folder, candidate)));
  assert(file, `There is no program called ${name}`);
  const [expected] = require(path.join(folder, `${name}.json`)).node24;
  const run = spawnSync(path.join(root, 'gyre'), [file], { cwd: folder, encoding: 'utf8', timeout: LONGEST_MILLIS });
  try {
    assert.deepStrictEqual({ stdout: run.stdout, exit: run.status }, expected);
    console.log(`ok ${name}`);
  } catch (mismatch) {
    console.log(`FAILED ${name}\n${mismatch.message}\n${run.stderr}`);
    process.exitCode = 1;
  }
}

install();
const wanted = process.argv.slice(2);
const all = fs.readdirSync(folder).flatMap((file) => /^(.*)\.m?js$/.exec(file)?.[1] ?? []);
if (wanted[0] !== '--install') (wanted.length > 0 ? wanted : all).forEach(check);
