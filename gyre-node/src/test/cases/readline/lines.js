const readline = require('node:readline');
const { PassThrough, Readable } = require('node:stream');

async function main() {
  const bytes = Buffer.from('一\r\ntwo\r\n\nlast');
  const input = Readable.from([...bytes].map((byte) => Buffer.of(byte)));
  for await (const line of readline.createInterface({ input, crlfDelay: Infinity })) console.log([line]);

  const answers = new PassThrough();
  const rl = readline.promises.createInterface({ input: answers, output: process.stdout });
  const answer = rl.question('Name? ');
  answers.write('Ada\n');
  console.log(await answer);

  const controller = new AbortController();
  const unanswered = rl.question('Age? ', { signal: controller.signal });
  controller.abort();
  await unanswered.catch((error) => console.log(error.name));
  rl.close();
  await rl.question('Closed? ').catch((error) => console.log(error.code));
}
main();
