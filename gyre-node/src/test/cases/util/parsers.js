const { MIMEType, parseArgs, parseEnv } = require('node:util');

function attempt(action) {
  try {
    console.log(JSON.stringify(action()));
  } catch (error) {
    console.log(error.code, error.message);
  }
}

const options = {
  verbose: { type: 'boolean', short: 'v' },
  out: { type: 'string', short: 'o', default: 'a.out' },
  tag: { type: 'string', multiple: true },
};
for (const line of ['-vofile x', '-vo file', '--tag=a --tag b -- --out', '--no-verbose -', '--other', '--out', '--out -v', '-o -v', '--verbose=1']) {
  attempt(() => parseArgs({ args: line.split(' '), options, allowPositionals: true, allowNegative: true, tokens: true }));
}
attempt(() => parseArgs({ args: ['x'], options }));
attempt(() => parseArgs({ args: ['-ab', '--c=1', 'x'], strict: false }));
attempt(() => parseArgs({ args: [], options: { a: { type: 'number' } } }));

attempt(() => parseEnv('# note\r\nB = two words # why\r\nexport A="x\\ny"\r\nC=\'多\r\n行\'\r\nnonsense\r\nD='));

for (const text of ['Text/HTML; Charset="utf\\"8"; charset=x; bad; e=', 'text', 'te xt/plain', 'text/']) attempt(() => new MIMEType(text));
