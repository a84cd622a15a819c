// How the page names things and tells each step. The rules that it states are in the trace's header.

const QUEUES = {
  script: 'script',
  timer: 'timer',
  immediate: 'immediate',
  io: 'I/O callback',
  close: 'close callback',
  tick: 'tick',
  microtask: 'microtask',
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

const isFrame = ({ label }) => label === 'animation frame';

/** The program's function that a callback ran, if it ran one. */
function functionName(run, unnamed = 'ƒ line') {
  const entered = run?.end?.function;
  if (!entered || run.start.queue === 'script') return undefined;
  return entered.name ?? `${unnamed} ${entered.line}`;
}

const functionInProse = (run) => functionName(run, 'the function on line');

function callbackName(run) {
  const { queue, label } = run.start;
  if (queue === 'tick' && run.start.task === undefined) return 'check for unhandled rejections';
  return label === queue ? QUEUES[queue] : shortLabel(label);
}

function tellSchedule({ event, task, run }, { rules }) {
  const name = functionInProse(task.run);
  const calling = name ? ` for ${name}` : '';
  const rule = rules[`${event.queue} in ${run?.start.queue}`] ?? rules[event.queue];
  if (event.pool) return [`Work goes to the pool: ${shortLabel(event.label)}`, rules.pool];
  if (event.queue === 'io' || event.queue === 'close') {
    return [`${event.queue === 'io' ? 'Started' : 'Closing'}: ${event.label}`];
  } else if (event.queue === 'timer') {
    // A Java program's timer handle is in no list.
    const verb = /^(timeout|interval)/.test(event.label) || event.delayMs === undefined ? 'set' : 'queued';
    return [`${capitalised(withArticle(event.label))} is ${verb}${calling}`, event.delayMs === undefined ? '' : rule];
  }
  return [`${capitalised(withArticle(QUEUES[event.queue]))} is queued${calling}`, rule];
}

function tellStart({ event, run }, { rules }) {
  if (event.queue === 'script') return ['The script runs', rules.script];
  const name = functionInProse(run);
  const caption = event.work
    ? `Poll delivers ${callbackName(run)}${name ? `, which calls ${name}` : ''}`
    : `The ${callbackName(run)} runs${name ? ` ${name}` : ''}`;
  const facts = [
    event.at && `scheduled at ${place(event.at)}`,
    event.waited > 0 && `waited ${duration(event.waited)}`,
    run.end?.ran > 0 && `runs for ${duration(run.end.ran)}`,
  ];
  return [caption, capitalised(event.why ?? facts.filter(Boolean).join(', '))];
}

function tellEnd({ event, ended }, { rules }) {
  const leftOut = event.stepsLeftOut
    ? `At least ${count(event.stepsLeftOut)} more statements ran in it than are shown.`
    : '';
  if (event.error) return [`The ${callbackName(ended)} throws ${shortened(event.error)}`, rules.throw];
  return [`The ${callbackName(ended)} has finished`, leftOut || rules['script ended']];
}

function tellFinish({ event }) {
  if (event.cut) return ['The page ends here', 'The rest of the trace was cut.'];
  if (event.message) return ['The trace ends here', event.message];
  return ['The program has ended', event.exitCode === undefined ? '' : `Exit code ${event.exitCode}`];
}

const TELLERS = {
  begin: () => ['Ready', 'Step with → and ←, or play with Space.'],
  phase: ({ event }, { rules }) => [`The ${event.phase} phase begins`, rules[`${event.phase} phase`]],
  poll: ({ event }, { hasPhases }) =>
    hasPhases ? ['The poll phase begins', `It ${event.why}.`] : ['The loop waits', 'No task is due yet.'],
  schedule: tellSchedule,
  cancel: ({ task }) => [`The ${task.scheduled.label} is taken out of its queue`, ''],
  start: tellStart,
  line: ({ stack }) => [`Line ${stack.at(-1).line}${stack.at(-1).name ? `, in ${stack.at(-1).name}` : ''}`, ''],
  output: ({ event }) => [`Prints “${shortened(event.text)}”`, ''],
  end: tellEnd,
  finish: tellFinish,
};

/** A step's caption, and the line beneath it. */
const tell = (step, header) => TELLERS[step.kind](step, header);

/** What must be said of a trace that is not the whole run. */
function notice({ cut, message }) {
  const wasCut =
    cut &&
    `A page holds 250,000 events or 16 million characters of text. It shows the first ${count(cut.kept)} events; ` +
      `${count(cut.events)} more were cut, with ${count(cut.callbacks)} callbacks and ${count(cut.lines)} printed lines.`;
  return [message, wasCut].filter(Boolean).join('\n');
}

Object.assign(exports, {
  baseName,
  callbackName,
  count,
  duration,
  functionName,
  isFrame,
  notice,
  place,
  shortened,
  shortLabel,
  tell,
});
