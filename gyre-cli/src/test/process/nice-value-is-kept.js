// A program keeps the nice value that it started with, and hands it on.
const { execFileSync } = require('child_process');
const show = `os.getPriority() + ' ' + child_process.execSync('nice')`;
process.stdout.write(execFileSync('nice', ['-n', '39', process.execPath, '-p', show]));
