// Only on: v8
const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const { steady, write } = require('./fixtures/project');

const header = "const { test } = require('node:test');\n";
write({
  'src/深/sign.js': `exports.sign = (number) => {\r
  if (number < 0) {\r
    return 'negative';\r
  }\r
  return number ? 'positive' : 'zero';\r
};\r
/* node:coverage ignore next 3 */\r
exports.ignored = () => {\r
  return 1;\r
};\r
exports.unused = function () {\r
  return 2;\r
};\r
`,
  'built.js': `exports.run = function run(){return 1};exports.idle = function idle(){return 2};
//# sourceMappingURL=built.js.map`,
  'built.js.map': JSON.stringify({
    version: 3,
    sources: ['written.js'],
    mappings: 'AAAA,cAAA,uBAEA,EACA,eAAA,wBAEA,CAAC',
  }),
  'written.js': 'function run() {\n  return 1;\n}\nfunction idle() {\n  return 2;\n}\n',
  'left-out.js': '',
  'a.test.js': `${header}test('a', () => require('./src/深/sign').sign(1));`,
  'b.test.js': `${header}test('b', () => [require('./src/深/sign').sign(0), require('./built').run(), require('./left-out')]);`,
});

const { status, stdout } = spawnSync(process.execPath, [
  '--test',
  '--experimental-test-coverage',
  '--enable-source-maps',
  '--test-coverage-exclude=*.test.js',
  '--test-coverage-exclude=left-*',
  '--test-coverage-lines=90',
  '--test-coverage-branches=10',
  '--test-reporter=spec',
  '--test-reporter-destination=stdout',
  '--test-reporter=lcov',
  '--test-reporter-destination=lcov.info',
]);
console.log(status, steady(`${stdout}`).replace(/([- ])\1+/g, '$1'));
console.log(fs.readFileSync('lcov.info', 'utf8').split('end_of_record')[0]);
