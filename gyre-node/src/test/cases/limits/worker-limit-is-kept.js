// Only on: v8
// A worker that grows far past its resourceLimits is ended, and its parent carries on.
const { Worker } = require('worker_threads');
const code = 'const kept = []; while (kept.length < 500) kept.push(new Array(1 << 17).fill(0.5));';
new Worker(code, { eval: true, resourceLimits: { maxOldGenerationSizeMb: 64 } })
  .on('error', (error) => console.log(error.code))
  .on('exit', (status) => console.log('exit', status));
