// The call stack, the queues, the output and the chain of causes.
const { byId, element } = require('./dom.js');
const words = require('./words.js');

const MOST_CHIPS = 24;
const MOST_LINES = 300;
const MOST_CAUSES = 100;

const chip = (className, name, detail) =>
  element('li', `chip ${className}`, element('b', '', name), ...(detail ? [element('small', '', detail)] : []));
const more = (text) => element('li', 'more', text);

function listed(items, draw) {
  const hidden = items.length - MOST_CHIPS;
  return [...items.slice(0, MOST_CHIPS).map(draw), ...(hidden > 0 ? [more(`${words.count(hidden)} more`)] : [])];
}

exports.showStack = ({ run, stack }) => {
  const hue = run?.start.queue ?? 'script';
  const frames = stack.map((frame, depth) => {
    const unnamed = depth === 0 && hue === 'script' ? '(top level)' : '(anonymous)';
    return chip(hue, frame.name ?? unnamed, `line ${frame.line}`);
  });
  const base = run ? [chip(`${hue} solid`, words.callbackName(run), `#${run.start.callback}`)] : [];
  byId('stack').replaceChildren(...frames.reverse(), ...base);
};

function taskChip(task, step, name, detail) {
  const { scheduled, run } = task;
  const made = chip(step.task === task ? 'solid' : '', name, detail);
  made.classList.toggle('internal', run?.end?.internal === true);
  made.title = scheduled.at ? `${scheduled.label}, from ${words.place(scheduled.at)}` : scheduled.label;
  return made;
}

function callbackChip(task, step, detail) {
  const { scheduled, run } = task;
  const name = words.functionName(run) ?? (scheduled.at ? `from line ${scheduled.at.line}` : scheduled.queue);
  return taskChip(task, step, name, detail);
}

function timerChip(task, step) {
  const { time, delayMs } = task.scheduled;
  if (delayMs === undefined) return callbackChip(task, step);
  const left = time + delayMs * 1000 - step.time;
  return callbackChip(task, step, left > 0 ? `in ${words.duration(left)}` : 'due');
}

function poolChip(task, step) {
  const work = task.run?.start.work;
  let state = 'queued';
  if (work?.finished <= step.time) state = 'done, waits for poll';
  else if (work?.started <= step.time) state = 'working';
  return taskChip(task, step, words.shortLabel(task.scheduled.label), state);
}

const dueTime = ({ scheduled }) => scheduled.time + (scheduled.delayMs ?? 0) * 1000;
let hasTimerLists = true;

/** A browser has no ticks or immediates, and one queue of tasks in place of the timer lists. */
exports.dressAsBrowser = () => {
  hasTimerLists = false;
  byId('ticks').parentNode.hidden = byId('immediates').parentNode.hidden = true;
  byId('timers').previousSibling.replaceChildren('Tasks', element('span', '', 'by due time'));
};

function timerLists(timers, step) {
  if (!hasTimerLists) {
    return listed(
      timers.toSorted((a, b) => dueTime(a) - dueTime(b)),
      (task) => timerChip(task, step),
    );
  }
  const lists = [...Map.groupBy(timers, (task) => task.scheduled.delayMs)];
  lists.sort(([, [a]], [, [b]]) => dueTime(a) - dueTime(b));
  return listed(lists, ([delayMs, tasks]) =>
    element(
      'li',
      'timer-list',
      element('span', '', delayMs === undefined ? 'handles' : `${delayMs} ms`),
      element('ol', '', ...listed(tasks, (task) => timerChip(task, step))),
    ),
  );
}

exports.showQueues = (timeline, position) => {
  const step = timeline.steps[position];
  const waiting = timeline.queued.filter(
    (task) => task.lane === step.lane && task.from <= position && position < task.to,
  );
  const { tick, microtask, immediate, timer, io } = Object.groupBy(waiting, (task) => task.scheduled.queue);
  const fill = (id, tasks, draw) => byId(id).replaceChildren(...listed(tasks ?? [], (task) => draw(task, step)));
  fill('ticks', tick, callbackChip);
  fill('microtasks', microtask, callbackChip);
  fill('immediates', immediate, callbackChip);
  fill('pool', io, poolChip);
  byId('timers').replaceChildren(...timerLists(timer ?? [], step));
};

function outputLine(output, onChoose) {
  const button = element(
    'button',
    `${output.queue} ${output.stream === 'stderr' ? 'stderr' : ''}`,
    element('samp', '', output.text),
    element('small', '', output.lane ?? `${output.phase} · ${output.queue}`),
  );
  button.onclick = () => onChoose(output);
  return element('li', '', button);
}

let drawnLines = new Map();

exports.showOutput = (timeline, step, chosen, onChoose) => {
  const first = Math.max(0, step.printed - MOST_LINES);
  const outputs = timeline.outputs.slice(first, step.printed);
  const panel = byId('output');
  if (outputs.at(-1) !== [...drawnLines.keys()].at(-1)) {
    drawnLines = new Map(outputs.map((output) => [output, drawnLines.get(output) ?? outputLine(output, onChoose)]));
    panel.replaceChildren(...(first > 0 ? [more(`${words.count(first)} earlier lines`)] : []), ...drawnLines.values());
    panel.scrollTop = panel.scrollHeight;
  }
  for (const [output, { firstChild: button }] of drawnLines) {
    button.classList.toggle('fresh', output === step.event);
    button.ariaPressed = output === chosen;
  }
};

function causeLink(hue, title, details, onChoose) {
  const lines = details.filter(Boolean).map((detail) => element('small', '', detail));
  const button = element('button', hue, element('b', '', title), ...lines);
  button.onclick = onChoose;
  return element('li', '', button);
}

/** Lists the callbacks that led to a printed line, oldest first. Each goes to its step. */
exports.showCauses = (timeline, output, goTo) => {
  byId('causes-panel').hidden = !output;
  if (!output) return;
  const chain = [];
  for (let run = timeline.callbacks.get(output.callback); run; run = timeline.causeOf(run)) chain.push(run);
  const links = chain.slice(0, MOST_CAUSES).map((run) => {
    const { queue, at, phase, turn, why } = run.start;
    const title = [words.callbackName(run), words.functionName(run)].filter(Boolean).join(': ');
    const when = phase === 'main' || turn === 0 ? phase : `turn ${turn}, ${phase}`;
    return causeLink(queue, title, [at ? `from ${words.place(at)} · ${when}` : when, why], () => goTo(run.step));
  });
  const earlier = chain.length - links.length;
  const printed = causeLink(output.queue, `prints “${output.text}”`, [output.at && words.place(output.at)], () =>
    goTo(timeline.steps.findIndex((step) => step.event === output)),
  );
  byId('causes').replaceChildren(
    ...(earlier > 0 ? [more(`${words.count(earlier)} earlier callbacks`)] : []),
    ...links.reverse(),
    printed,
  );
  byId('causes-panel').scrollIntoView({ block: 'nearest' });
};
