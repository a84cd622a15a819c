// gyre --run
const flags = require('internal/flags');
const { ancestors, readSource } = require('internal/modules/files');
const { existsSync } = require('fs');
const { join } = require('path');

function fail(message) {
  require('internal/stdio').write(2, `${message}\n`);
  process.exit(1);
}

const quoted = (word) => `'${word.replaceAll("'", "'\\''")}'`;

function scriptIn(manifest, name) {
  let scripts;
  try {
    scripts = Object.entries(JSON.parse(readSource(manifest)).scripts ?? {});
  } catch (error) {
    fail(`Can't parse ${manifest}: ${error.message}`);
  }
  const script = new Map(scripts).get(name);
  if (typeof script === 'string') return script;
  if (script !== undefined) fail(`Script "${name}" is invalid for ${manifest}: it is not a string`);
  const list = scripts.map(([key, text]) => `\n  ${key}: ${text}`).join('');
  return fail(`Missing script: "${name}" for ${manifest}${list && `\n\nAvailable scripts are:${list}`}`);
}

/** Without it, the script would quietly run on another Node. */
function folderOfNode() {
  const folder = join(process.execPath, '../../libexec');
  if (folder.includes(':')) fail(`${folder} cannot go on PATH, since it has a colon in it.`);
  if (!existsSync(join(folder, 'node'))) fail(`Cannot put Gyre on PATH as node: ${folder}/node is missing.`);
  return folder;
}

exports.main = () => {
  const name = flags.value('--run');
  const folders = ancestors(process.cwd());
  const cwd = folders.find((folder) => existsSync(join(folder, 'package.json')));
  if (cwd === undefined) fail(`Can't find package.json for directory ${process.cwd()}`);
  const manifest = join(cwd, 'package.json');
  const command = [scriptIn(manifest, name), ...process.argv.slice(1).map(quoted)].join(' ');
  const tools = folders.map((folder) => join(folder, 'node_modules/.bin')).filter((folder) => existsSync(folder));
  const PATH = [folderOfNode(), ...tools, process.env.PATH ?? '/usr/bin:/bin'].join(':');
  const env = { ...process.env, PATH, NODE_RUN_SCRIPT_NAME: name, NODE_RUN_PACKAGE_JSON_PATH: manifest };
  const shell = require('child_process').spawn('/bin/sh', ['-c', command], { cwd, env, stdio: 'inherit' });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => shell.kill(signal));
  shell.on('exit', (code) => (process.exitCode = code === 0 ? 0 : 1));
};
