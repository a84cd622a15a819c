// The real process behind client.js: it reads a question from each line, and answers them in turn.
const fs = require('fs');
const { join } = require('path');
const { Module, moduleInDirectory } = require('internal/modules/cjs');
const { decode, encode } = require('internal/explore/toolchain/wire');

async function answer(started, question) {
  const [method, ...args] = decode(question);
  try {
    return encode({ value: await (await started)[method](...args) });
  } catch (error) {
    return encode({ error: error instanceof Error ? error : new Error(error?.message ?? String(error)) });
  }
}

/** Ctrl-C reaches this process too, but the search still needs it to finish its report. */
function outliveSignals() {
  for (const signal of ['SIGINT', 'SIGTERM']) process.removeAllListeners(signal).on(signal, () => {});
}

exports.serve = async (description) => {
  delete process.env.GYRE_TOOLCHAIN;
  const { runner, words } = decode(description);
  const scratch = fs.mkdtempSync(join(require('os').tmpdir(), 'gyre-toolchain-'));
  process.on('exit', () => fs.rmSync(scratch, { recursive: true, force: true }));
  process.mainModule = moduleInDirectory(process.cwd(), 'package.json');
  const locate = (name) => Module._resolveFilename(name, process.mainModule);
  const send = process.stdout.write.bind(process.stdout);
  process.stdout.write = process.stderr.write.bind(process.stderr);
  outliveSignals();

  const questions = require('readline').createInterface({ input: process.stdin });
  questions.on('close', () => process.exit());
  const started = require(`internal/explore/toolchain/${runner}`).start({ words, scratch, locate });
  started.then(outliveSignals, () => {}); // A failure is the answer to every question.
  for await (const question of questions) send(`\ngyre-answer ${await answer(started, question)}\n`);
};
