// Holds the current step, and wires the controls to it.
const { byId } = require('./dom.js');
const { obeyHost, tellHost } = require('./host.js');
const { onSteppingKey } = require('./keys.js');
const { drawLanes, showLane } = require('./lanes.js');
const { showOutput } = require('./output.js');
const { queuesOf, showStack } = require('./queues.js');
const { Recording } = require('./recording.js');
const { drawRing } = require('./ring.js');
const { SourcePanel } = require('./source.js');
const { setTheme, toggleTheme } = require('./theme.js');
const { Timeline } = require('./timeline.js');
const { showWhy } = require('./why.js');
const words = require('./words.js');

const recording = new Recording(document);
const { events, header, finish } = recording;
const source = new SourcePanel(recording);
const showRing = drawRing(header);
let timeline;
let showQueues;
let position = 0;
let picked = [];
let search;
let player = null;

/** The line that a step is about. */
function frameOf({ kind, event, stack, run }) {
  if (kind === 'start') return event.queue === 'script' ? undefined : (run.end?.function ?? event.at);
  const isOfFailure = finish.failure?.file && event.callback === finish.failure.callback && !event.at;
  return isOfFailure ? finish.failure : (stack.at(-1) ?? event.at);
}

function goTo(wanted) {
  const last = timeline.steps.length - 1;
  position = Math.max(0, Math.min(last, wanted));
  const step = timeline.steps[position];
  const hue = step.run?.start.queue ?? step.phase;
  const [caption, why = ''] = words.tell(step, header);
  byId('caption').textContent = timeline.lanes.size > 1 && step.lane ? `${step.lane}: ${caption}` : caption;
  byId('why').textContent = why;
  byId('why').classList.toggle('surprise', step.kind === 'start' && step.event.why !== undefined);
  byId('story').className = step.task?.scheduled.queue ?? hue;
  byId('clock').textContent = words.duration(step.time);
  byId('scrubber').value = position;
  byId('position').textContent = `${words.count(position)} / ${words.count(last)}`;
  byId('first').ariaDisabled = byId('back').ariaDisabled = position === 0;
  byId('last').ariaDisabled = byId('forward').ariaDisabled = position === last;
  showRing(step);
  showLane(timeline, position);
  showStack(step);
  showQueues(position);
  showOutput(recording, step, picked, togglePick);
  source.show(frameOf(step), step.stack, hue);
  if (position === last) pause();
}

/** As `goTo`, for a move that the reader asked for. */
function moveTo(wanted) {
  goTo(wanted);
  tellHost({ step: timeline.steps[position].index });
}

function jumpTo(wanted) {
  pause();
  moveTo(wanted);
}

function jumpByCallback(direction) {
  let next = position + direction;
  while (timeline.steps[next] && timeline.steps[next].kind !== 'start') next += direction;
  jumpTo(next);
}

function pick(outputs) {
  picked = outputs;
  const inOrder = picked.toSorted((a, b) => a.index - b.index);
  showWhy(inOrder, { timeline, recording, search, goTo: jumpTo, openOrder: (order) => tellHost({ order }) });
  goTo(position);
}

function togglePick(output) {
  pause();
  pick(picked.includes(output) ? picked.filter((other) => other !== output) : [...picked.slice(-1), output]);
}

function pause() {
  clearInterval(player);
  player = null;
  byId('play').textContent = 'Play';
}

function play() {
  if (position === timeline.steps.length - 1) moveTo(0);
  clearInterval(player);
  player = setInterval(() => moveTo(position + 1), Number(byId('speed').value));
  byId('play').textContent = 'Pause';
}

/** Stays at the same moment of the run, whichever steps come or go. */
function rebuild() {
  const eventIndex = timeline?.steps[position].index ?? 0;
  timeline = new Timeline(events, {
    lines: byId('show-lines').checked,
    emptyPhases: byId('show-empty').checked,
    internals: byId('show-internals').checked,
  });
  showQueues = queuesOf(timeline, header);
  drawLanes(timeline, jumpTo);
  byId('scrubber').max = timeline.steps.length - 1;
  position = timeline.positionOf(eventIndex);
  pick(picked);
}

function showTrouble() {
  byId('notice').textContent = words.notice(finish);
  byId('notice').hidden = byId('notice').textContent === '';
  const { failure } = finish;
  if (!failure) return;
  byId('failure').hidden = false;
  byId('error').textContent = `${failure.file ? `Line ${failure.line}: ` : ''}${failure.message}`;
  const report = recording.outputs.filter(({ callback }) => callback === failure.callback);
  const said = report.findLast(({ text }) => text.includes(failure.message)) ?? report.at(-1);
  byId('to-error').onclick = () => jumpTo(timeline.positionOf(said?.index ?? Infinity));
}

const ACTIONS = {
  first: () => jumpTo(0),
  back: () => jumpTo(position - 1),
  play: () => (player === null ? play() : pause()),
  forward: () => jumpTo(position + 1),
  last: () => jumpTo(Infinity),
  previousCallback: () => jumpByCallback(-1),
  nextCallback: () => jumpByCallback(1),
  closeWhy: () => pick([]),
};

document.onkeydown = onSteppingKey((action) => ACTIONS[action]());
for (const id of ['first', 'back', 'play', 'forward', 'last']) byId(id).onclick = ACTIONS[id];
byId('close-why').onclick = ACTIONS.closeWhy;
byId('speed').onchange = () => player !== null && play();
byId('scrubber').oninput = ({ target }) => jumpTo(target.valueAsNumber);
byId('options').onchange = rebuild;
byId('theme').onclick = toggleTheme;
window.onresize = () => goTo(position);

obeyHost({
  theme(theme) {
    document.body.classList.add('hosted');
    setTheme(theme);
  },
  search(found) {
    search = found;
    pick(picked);
  },
  step(eventIndex) {
    pause();
    goTo(timeline.positionOf(eventIndex));
  },
  ask: (eventIndices) => pick(recording.outputs.filter(({ index }) => eventIndices.includes(index))),
  action: (name) => ACTIONS[name](),
});

document.title = `${words.baseName(header.program)} · Gyre`;
byId('program').textContent = words.baseName(header.program);
byId('profile').textContent = header.profile;
byId('show-empty').parentNode.hidden = !header.hasPhases;
byId('show-internals').checked = header.internals;
showTrouble();
rebuild();
