// The call stack, and what waits to get onto it.
const { chip, listed, row, taskChip } = require('./chips.js');
const { byId } = require('./dom.js');
const { poolOf } = require('./pool.js');
const words = require('./words.js');

exports.showStack = ({ run, stack }) => {
  const hue = run?.start.queue ?? 'script';
  const frames = stack.map((frame, depth) => {
    const unnamed = depth === 0 && hue === 'script' ? '(top level)' : '(anonymous)';
    return chip(hue, frame.name ?? unnamed, `line ${frame.line}`);
  });
  const base = run ? [chip(`${hue} solid`, words.callbackName(run), `#${run.start.callback}`)] : [];
  byId('stack').replaceChildren(...frames.reverse(), ...base);
};

const dueTime = ({ scheduled }) => scheduled.time + (scheduled.delayMs ?? 0) * 1000;
const byDueTime = (a, b) => dueTime(a) - dueTime(b);

function callbackChip(task, step) {
  const { scheduled, run } = task;
  const origin = scheduled.at ? `from line ${scheduled.at.line}` : scheduled.queue;
  // One task stands for all the callbacks of a frame.
  const name = words.isFrame(scheduled) ? 'all that were requested' : (words.functionName(run) ?? origin);
  if (scheduled.delayMs === undefined) return taskChip(task, step, name);
  const left = dueTime(task) - step.time;
  return taskChip(task, step, name, left > 0 ? `in ${words.duration(left)}` : 'due');
}

function timerLists(timers, draw) {
  const lists = [...Map.groupBy(timers, (task) => task.scheduled.delayMs)];
  lists.sort(([, [a]], [, [b]]) => byDueTime(a, b));
  return listed(lists, ([delayMs, tasks]) =>
    row(delayMs === undefined ? 'handles' : `${delayMs} ms`, listed(tasks, draw)),
  );
}

/** Gives the function that shows the queues at a position. */
exports.queuesOf = (timeline, header) => {
  const drawPool = poolOf(timeline, header);
  for (const section of byId('queues').children)
    section.hidden = section.matches(header.hasPhases ? '.browser' : '.node');

  return (position) => {
    const step = timeline.steps[position];
    const waiting = timeline.queued.filter(
      (task) => task.lane === step.lane && task.from <= position && position < task.to,
    );
    const queueOf = ({ scheduled }) => (words.isFrame(scheduled) ? 'frame' : scheduled.queue);
    const { tick, microtask, immediate, frame, timer = [], io = [] } = Object.groupBy(waiting, queueOf);
    const draw = (task) => callbackChip(task, step);
    const fill = (id, tasks = []) => byId(id).replaceChildren(...listed(tasks, draw));
    fill('ticks', tick);
    fill('microtasks', microtask);
    fill('immediates', immediate);
    fill('frames', frame);
    if (header.hasTimerLists) byId('timers').replaceChildren(...timerLists(timer, draw));
    else fill('tasks', timer.toSorted(byDueTime));
    byId('pool').replaceChildren(...drawPool(io, step, position));
  };
};
