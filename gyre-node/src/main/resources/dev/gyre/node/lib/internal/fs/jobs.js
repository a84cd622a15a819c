// Each file operation is written once, as a job, and run in any of three ways: at once, with a
// callback, or as a promise. A job is a Trip, or a generator that yields jobs and gets their results.

/** One visit to the file system: `call(callback, ...args)`, which is synchronous with no callback. */
class Trip {
  constructor(call, args, convert) {
    this.call = call;
    this.args = args;
    this.convert = convert;
  }

  result(raw) {
    return this.convert === undefined ? raw : this.convert(raw);
  }
}

const trip = (call, args, convert) => new Trip(call, args, convert);

/** A trip through a function of `fs` itself, where Node lets a patch see it. */
const throughModule = (name, ...args) =>
  trip((done) => (done ? require('fs')[name](...args, done) : require('fs')[`${name}Sync`](...args)), []);

/** Waits for a value that may be a promise. Only for jobs that never run synchronously. */
const awaiting = (value) =>
  trip((done) => {
    Promise.resolve(value).then(
      (result) => process.nextTick(done, null, result),
      (reason) => process.nextTick(done, new Rejection(reason)),
    );
  }, []);

/** How many jobs are under way, for `process.getActiveResourcesInfo`. */
const counts = { referenced: 0 };

/** Carries a reason that may be falsy. */
class Rejection {
  constructor(reason) {
    this.reason = reason;
  }
}

function runSync(job) {
  if (job instanceof Trip) return job.result(job.call(undefined, ...job.args));
  let step = job.next();
  while (!step.done) {
    let result;
    try {
      result = runSync(step.value);
    } catch (error) {
      step = job.throw(error);
      continue;
    }
    step = job.next(result);
  }
  return step.value;
}

/** Calls `settle(failed, outcome)` once, never inside this call. */
function start(job, settle) {
  const stack = [];
  let inside = true;
  counts.referenced++;

  function finish(failed, outcome) {
    counts.referenced--;
    if (inside) process.nextTick(settle, failed, outcome);
    else settle(failed, outcome);
  }

  function depart(next) {
    next.call(
      (error, raw) => {
        if (error) return resume(true, error instanceof Rejection ? error.reason : error);
        let result;
        try {
          result = next.result(raw);
        } catch (failure) {
          return resume(true, failure);
        }
        resume(false, result);
      },
      ...next.args,
    );
  }

  // Nested jobs are kept on `stack`, so that a deep tree costs no JavaScript frames.
  function resume(failed, outcome, next) {
    while (next !== undefined || stack.length > 0) {
      try {
        if (next instanceof Trip) return depart(next);
        if (next !== undefined) stack.push(next);
        next = undefined;
        const step = failed ? stack.at(-1).throw(outcome) : stack.at(-1).next(outcome);
        failed = false;
        if (step.done) {
          stack.pop();
          outcome = step.value;
        } else {
          next = step.value;
        }
      } catch (error) {
        if (next === undefined) stack.pop();
        next = undefined;
        failed = true;
        outcome = error;
      }
    }
    finish(failed, outcome);
  }

  resume(false, undefined, job);
  inside = false;
}

function runWithCallback(job, callback) {
  start(job, (failed, outcome) => {
    if (failed) callback(outcome);
    else if (outcome === undefined) callback(null);
    else callback(null, outcome);
  });
}

function runAsPromise(job) {
  return new Promise((resolve, reject) =>
    start(job, (failed, outcome) => (failed ? reject(outcome) : resolve(outcome))),
  );
}

/** A job that has its result without any trip. */
const finished = (value) => ({ next: () => ({ done: true, value }) });

/** Runs `job`, and gives undefined if it fails with one of `codes`. */
function* tolerating(codes, job) {
  try {
    return yield job;
  } catch (error) {
    if (!codes.includes(error?.code)) throw error;
  }
}

/** Runs `job` and then `cleanUp`. If both fail, the first error is the one that tells the cause. */
function* followedBy(job, cleanUp) {
  let result;
  try {
    result = yield job;
  } catch (error) {
    try {
      yield cleanUp;
    } catch {}
    throw error;
  }
  yield cleanUp;
  return result;
}

module.exports = {
  counts,
  trip,
  throughModule,
  awaiting,
  finished,
  tolerating,
  followedBy,
  runSync,
  runWithCallback,
  runAsPromise,
};
