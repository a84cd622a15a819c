// The pool: its threads, the work that waits for one, and the work that waits for poll.
const { listed, row, taskChip } = require('./chips.js');
const { shortLabel } = require('./words.js');

const USUAL_THREADS = 4;

/**
 * Simulated work takes no time and has no real thread. It is given the first of four that is free,
 * as the simulation has it, and keeps that until it is delivered.
 */
function seatSimulated(tasks) {
  const seats = new Map();
  for (const ofOneLoop of Map.groupBy(tasks, (task) => task.lane).values()) {
    const freeAt = Array(USUAL_THREADS).fill(0);
    for (const task of ofOneLoop) {
      const begins = Math.max(task.from, Math.min(...freeAt));
      const thread = freeAt.findIndex((free) => free <= begins);
      freeAt[thread] = Math.max(begins, task.to);
      seats.set(task, { thread, state: (_step, position) => (position < begins ? 'queued' : 'working') });
    }
  }
  return seats;
}

function seatReal(tasks) {
  const seatOf = (work) => ({
    thread: Number(/\d+$/.exec(work?.thread)?.[0] ?? 1) - 1,
    state: ({ time }) => (work?.finished <= time ? 'done' : work?.started <= time ? 'working' : 'queued'),
  });
  return new Map(tasks.map((task) => [task, seatOf(task.run?.start.work)]));
}

/** Gives the function that draws the pool's `waiting` tasks at a step. */
exports.poolOf = (timeline, { backend }) => {
  const tasks = timeline.queued.filter((task) => task.scheduled.pool);
  const seats = backend === 'sim' ? seatSimulated(tasks) : seatReal(tasks);

  return (waiting, step, position) => {
    const { working = [], queued, done } = Object.groupBy(waiting, (task) => seats.get(task).state(step, position));
    const draw = (task) => taskChip(task, step, shortLabel(task.scheduled.label));
    const byThread = Map.groupBy(working, (task) => seats.get(task).thread);
    const threads = new Set([...Array(USUAL_THREADS).keys(), ...byThread.keys()]);
    const rows = [...threads].map((thread) => row(`${thread + 1}`, listed(byThread.get(thread) ?? [], draw)));
    for (const drawn of rows) drawn.classList.add('thread');
    if (queued) rows.push(row('waiting', listed(queued, draw)));
    if (done) rows.push(row('done', listed(done, draw)));
    return rows;
  };
};
