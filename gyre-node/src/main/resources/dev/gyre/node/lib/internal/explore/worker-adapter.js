// What the adapters have in common whose runner gives each file a worker of its own.
const { matchesGlob, resolve } = require('path');
const link = require('internal/explore/link');

const { request } = link;

function isNamed(file) {
  const matches = (name) => file === name || file.startsWith(`${name}/`) || matchesGlob(file, name);
  return request.files.length === 0 || request.files.some((name) => matches(resolve(name)));
}

/** The text is for a replay, since the runner's reporters are not there. */
function fail(error, within) {
  link.failed(error, within);
  const stack = String(error?.stack ?? error);
  process.stderr.write(stack.includes(error?.message ?? '') ? `${stack}\n` : `${error.message}\n${stack}\n`);
}

async function serve({ listFiles, runFile }) {
  if (request.test === undefined && request.part === undefined) {
    listFiles().filter(isNamed).forEach(link.listPart);
    link.listed();
  }
  try {
    await runFile();
  } catch (error) {
    if (request.test) fail(error);
    else link.unlisted(request.part, error);
  }
  if (request.test) link.end();
  else link.listed();
}

/** `listFiles()` gives absolute paths. `runFile()` lists the file's tests or runs the wanted one, as `link` asks. */
exports.runAdapter = (adapter) => require('internal/main').afterPreloads(() => serve(adapter));

exports.fail = fail;

/** Sets properties, and gives what puts the old ones back. */
exports.lendGlobals = (holder, values) => {
  const keys = Reflect.ownKeys(values);
  const own = keys.map((key) => Object.getOwnPropertyDescriptor(holder, key));
  for (const key of keys)
    Object.defineProperty(holder, key, { value: values[key], writable: true, configurable: true });
  return () => keys.forEach((key, i) => (own[i] ? Object.defineProperty(holder, key, own[i]) : delete holder[key]));
};
