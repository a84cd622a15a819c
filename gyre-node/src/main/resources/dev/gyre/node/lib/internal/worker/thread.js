// What this thread knows of itself. A worker's main.js fills it in before any of the user's code runs.
module.exports = {
  isMainThread: true,
  isInternal: false,
  /** In place of a file name, makes a worker the thread of `module.register`. */
  MODULE_HOOKS: Symbol('module hooks'),
  threadId: 0,
  threadName: '',
  parentPort: null,
  workerData: null,
  resourceLimits: {},
  environmentData: new Map(),
  SHARE_ENV: Symbol.for('nodejs.worker_threads.SHARE_ENV'),
};
