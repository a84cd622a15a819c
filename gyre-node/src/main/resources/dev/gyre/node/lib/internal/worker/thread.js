// What this thread knows of itself. A worker's main.js fills it in before any of the user's code runs.
module.exports = {
  isMainThread: true,
  threadId: 0,
  threadName: '',
  parentPort: null,
  workerData: null,
  resourceLimits: {},
  environmentData: new Map(),
  SHARE_ENV: Symbol.for('nodejs.worker_threads.SHARE_ENV'),
};
