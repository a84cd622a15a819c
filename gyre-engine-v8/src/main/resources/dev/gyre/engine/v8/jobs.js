/* global native */
// Works out when V8 queues a promise job, which it does not tell, from the promise hooks. A job goes by the promise
// that it will settle.

const [MADE, RESOLVED, BEFORE] = [0, 1, 2];
const PENDING = 0;
const { promiseState } = native;

// Private fields can be put on any object, and cost the collector much less than a WeakMap's entries.
class Notes extends class {
  constructor(promise) {
    return promise;
  }
} {
  #notes = { reactions: null, job: 0, isResolved: false };

  static of(promise) {
    if (!(#notes in promise)) new Notes(promise);
    return promise.#notes;
  }
}

return (java) => {
  let lastJob = 0;
  let running = 0;
  /** A promise that has just been resolved: with a value, which settles it, or with a thenable, which takes a job. */
  let doubtful = null;

  function queue(notes) {
    notes.job = ++lastJob;
    java.queued(lastJob);
  }

  function settleDoubt() {
    const promise = doubtful;
    doubtful = null;
    if (promise === null) return;
    const notes = Notes.of(promise);
    if (promiseState(promise) === PENDING) {
      queue(notes);
      return;
    }
    const reactions = notes.reactions ?? [];
    notes.reactions = null;
    // An `await` of a plain value also makes a promise with a parent. That one is resolved at once, and by no job.
    for (let i = 0; i < reactions.length; i++) if (!reactions[i].isResolved) queue(reactions[i]);
  }

  function onEvent(event, promise, parent) {
    if (doubtful !== null) java.catchUp();
    if (event === MADE) {
      if (parent === undefined) return;
      if (promiseState(parent) !== PENDING) queue(Notes.of(promise));
      else (Notes.of(parent).reactions ??= []).push(Notes.of(promise));
    } else if (event === RESOLVED) {
      Notes.of(promise).isResolved = true;
      java.doubt();
      doubtful = promise;
    } else if (event === BEFORE) {
      const notes = Notes.of(promise);
      if (notes.job === 0) queue(notes);
      running++;
      java.started(notes.job);
      notes.job = 0;
    } else if (running > 0) {
      running--;
      java.ended();
    }
  }

  return { onEvent, settleDoubt };
};
