// Packages load this module far more often than they start a process, so each function loads its part when called.
const { lazyProperties } = require('internal/lazy');

const starting = () => require('internal/child-process/spawn');
const collecting = () => require('internal/child-process/exec');
const blocking = () => require('internal/child-process/sync');

module.exports = {
  spawn: (file, args, options) => starting().spawn(file, args, options),
  fork: (modulePath, args, options) => starting().fork(modulePath, args, options),
  exec: (command, options, callback) => collecting().exec(command, options, callback),
  execFile: (file, args, options, callback) => collecting().execFile(file, args, options, callback),
  spawnSync: (file, args, options) => blocking().spawnSync(file, args, options),
  execSync: (command, options) => blocking().execSync(command, options),
  execFileSync: (file, args, options) => blocking().execFileSync(file, args, options),
};

for (const start of [module.exports.exec, module.exports.execFile]) {
  function promising(...args) {
    const { promise, resolve, reject } = Promise.withResolvers();
    promise.child = start(...args, (error, stdout, stderr) => {
      if (error) reject(Object.assign(error, { stdout, stderr }));
      else resolve({ stdout, stderr });
    });
    return promise;
  }
  Object.defineProperty(promising, 'name', { value: start.name });
  Object.defineProperty(start, Symbol.for('nodejs.util.promisify.custom'), { value: promising });
}

lazyProperties(module.exports, { ChildProcess: () => require('internal/child-process/child').ChildProcess });
