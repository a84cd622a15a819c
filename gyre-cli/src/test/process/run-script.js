const { show, write } = require('./fixtures/project');

write({
  'package.json': JSON.stringify({ scripts: { tool: 'tool', fails: 'exit 4' } }),
  'node_modules/.bin/tool':
    '#!/bin/sh\necho "$NODE_RUN_SCRIPT_NAME $NODE_RUN_PACKAGE_JSON_PATH $PWD"; printf "[%s]\\n" "$@"',
  'src/a.env': 'A=1\nB=1',
  'src/b.env': 'B=2\nC=2',
});
require('node:fs').chmodSync('node_modules/.bin/tool', 0o755);
process.chdir('src');

show(['--run', 'tool', '--', 'two words', '$HOME', '--flag']);
show(['--run', 'fails']);
show(['--run', 'toString']);
const files = ['--env-file-if-exists=a.env', '--env-file-if-exists', 'absent.env', '--env-file=b.env'];
show([...files, '-p', 'process.env.A + process.env.B + process.env.C']);
