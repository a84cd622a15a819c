// How the page names things and tells each step.

const QUEUES = {
  script: 'script',
  timer: 'timer',
  immediate: 'immediate',
  io: 'I/O callback',
  close: 'close callback',
  tick: 'tick',
  microtask: 'microtask',
};

const PHASES = {
  timers: 'It runs the timers that are due.',
  pending: 'It runs completions held over from earlier, such as finished writes.',
  idle: 'Idle and prepare handles run here, just before poll.',
  prepare: 'Prepare handles run here, just before poll.',
  poll: 'It waits for I/O, and delivers what has finished.',
  check: 'It runs the immediates that were queued before it began.',
  close: 'It runs the close callbacks of handles, last closed first.',
};

const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const withArticle = (noun) => `${/^[aeiou]/i.test(noun) ? 'an' : 'a'} ${noun}`;
const shortened = (text) => (text.length > 80 ? `${text.slice(0, 79)}…` : text);
const count = (number) => number.toLocaleString('en');
const baseName = (file) => file.slice(file.lastIndexOf('/') + 1);
const place = (frame) => `${baseName(frame.file)}:${frame.line}`;
const duration = (micros) => `${(micros / 1000).toFixed(micros < 10_000 ? 2 : 0)} ms`;

/** "open /a/long/path/x.txt" is "open x.txt". */
const shortLabel = (label) => label.replace(/ \/.*\//, ' ');

/** The program's function that a callback ran, if it ran one. */
function functionName(run, unnamed = 'ƒ line') {
  const entered = run?.end?.function;
  if (!entered || run.start.queue === 'script') return undefined;
  return entered.name ?? `${unnamed} ${entered.line}`;
}

const functionInProse = (run) => functionName(run, 'the function on line');

function callbackName(run) {
  const { queue, label } = run.start;
  return label === queue ? QUEUES[queue] : shortLabel(label);
}

function tellSchedule({ event, task }) {
  const name = functionInProse(task.run);
  const calling = name ? ` for ${name}` : '';
  if (event.pool) {
    return [
      `Work goes to the pool: ${shortLabel(event.label)}`,
      'Another thread does it. Poll will deliver the result.',
    ];
  } else if (event.queue === 'timer') {
    return [`${capitalised(withArticle(event.label))} is set${calling}`, ''];
  } else if (event.queue === 'io' || event.queue === 'close') {
    return [`${event.queue === 'io' ? 'Started' : 'Closing'}: ${event.label}`, ''];
  }
  const when = {
    tick: 'Ticks run as soon as the call stack is empty.',
    microtask: 'Microtasks run once the call stack is empty and no tick is left.',
    immediate: 'Immediates run in the check phase.',
  };
  return [`${capitalised(withArticle(QUEUES[event.queue]))} is queued${calling}`, when[event.queue] ?? ''];
}

function tellStart({ event, run }) {
  if (event.queue === 'script')
    return ['The script runs', 'Nothing can interrupt it: whatever it schedules has to wait.'];
  const name = functionInProse(run);
  const caption = event.work
    ? `Poll delivers ${callbackName(run)}${name ? `, which calls ${name}` : ''}`
    : `The ${callbackName(run)} runs${name ? ` ${name}` : ''}`;
  const facts = [
    event.at && `scheduled at ${place(event.at)}`,
    event.waited !== undefined && `waited ${duration(event.waited)}`,
    run.end && `runs for ${duration(run.end.ran)}`,
  ];
  return [caption, capitalised(event.why ?? facts.filter(Boolean).join(', '))];
}

function tellEnd({ event, ended }) {
  const leftOut = event.stepsLeftOut
    ? `At least ${count(event.stepsLeftOut)} more statements ran in it than are shown.`
    : '';
  if (event.error) return [`The ${callbackName(ended)} throws`, event.error];
  return [`The ${callbackName(ended)} has finished`, leftOut || 'The call stack is empty, so the drain can begin.'];
}

function tellFinish({ event }) {
  if (event.cut) return ['The page ends here', 'The rest of the trace was cut.'];
  if (event.message) return ['The trace ends here', event.message];
  return ['The program has ended', event.exitCode === undefined ? '' : `Exit code ${event.exitCode}`];
}

const TELLERS = {
  begin: () => ['Ready', 'Step with → and ←, or play with Space.'],
  phase: ({ event }) => [`The ${event.phase} phase begins`, PHASES[event.phase]],
  poll: ({ event }) => ['The poll phase begins', `It ${event.why}.`],
  schedule: tellSchedule,
  cancel: ({ task }) => [`The ${task.scheduled.label} is taken out of its queue`, ''],
  start: tellStart,
  line: ({ stack }) => [`Line ${stack.at(-1).line}${stack.at(-1).name ? `, in ${stack.at(-1).name}` : ''}`, ''],
  output: ({ event }) => [`Prints “${shortened(event.text)}”`, ''],
  end: tellEnd,
  finish: tellFinish,
};

/** A step's caption, and the line beneath it. */
const tell = (step) => TELLERS[step.kind](step);

/** What must be said of a trace that is not the whole run. */
function notice({ cut, message }) {
  const wasCut =
    cut &&
    `A page holds 250,000 events or 16 million characters of text. It shows the first ${count(cut.kept)} events; ` +
      `${count(cut.events)} more were cut, with ${count(cut.callbacks)} callbacks and ${count(cut.lines)} printed lines.`;
  return [message, wasCut].filter(Boolean).join('\n');
}

Object.assign(exports, { baseName, callbackName, count, duration, functionName, notice, place, shortLabel, tell });
