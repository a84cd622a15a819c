const { spawn } = require('child_process');
const os = require('os');

// A child's, so that the process that runs the tests keeps its own.
const child = spawn('cat');
os.setPriority(child.pid, os.constants.priority.PRIORITY_LOW);
console.log(os.getPriority(child.pid));
child.stdin.end();

for (const args of [['high'], [0, 20], [2 ** 30, 0]]) {
  try {
    os.setPriority(...args);
  } catch (error) {
    console.log(error.name, error.code, error.message, error.info);
  }
}
