// Records what real Node 24 prints for each given program, in a .json file beside it.
const { spawnSync } = require('node:child_process');
const { readFileSync, writeFileSync } = require('node:fs');
const { basename, dirname } = require('node:path');

const RUNS = 3;

if (!process.version.startsWith('v24.') || process.versions.java) throw new Error('Run this on real Node 24');

for (const file of process.argv.slice(2)) {
  const flags = /^\/\/ Flags: (.*)/m.exec(readFileSync(file, 'utf8'))?.[1].split(' ') ?? [];
  const outcomes = Array.from({ length: RUNS }, () => {
    const run = spawnSync(process.execPath, [...flags, basename(file)], {
      cwd: dirname(file),
      encoding: 'utf8',
      timeout: 30_000,
    });
    if (run.status !== 0) process.stderr.write(`${file} ended with ${run.status ?? run.signal}:\n${run.stderr}`);
    return JSON.stringify({ node24: [{ stdout: run.stdout, exit: run.status }] }, null, 2);
  });
  if (new Set(outcomes).size > 1) throw new Error(`${file} does not print the same each time`);
  writeFileSync(file.replace(/\.[cm]?js$/, '.json'), `${outcomes[0]}\n`);
}
