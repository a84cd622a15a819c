// Holds the current step, and wires the controls to it.
const { byId } = require('./dom.js');
const { drawLanes, showLane } = require('./lanes.js');
const panels = require('./panels.js');
const { showRing } = require('./ring.js');
const { SourcePanel } = require('./source.js');
const { Timeline } = require('./timeline.js');
const words = require('./words.js');

const events = JSON.parse(byId('events').textContent);
const source = new SourcePanel(events);
let timeline;
let position = 0;
let chosenOutput = null;
let player = null;

/** The line that a step is about. */
function frameOf({ kind, event, stack, run }) {
  if (kind === 'start') return event.queue === 'script' ? undefined : (run.end?.function ?? event.at);
  return stack.at(-1) ?? event.at;
}

function goTo(wanted) {
  const last = timeline.steps.length - 1;
  position = Math.max(0, Math.min(last, wanted));
  const step = timeline.steps[position];
  const hue = step.run?.start.queue ?? step.phase;
  const [caption, why] = words.tell(step);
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
  panels.showStack(step);
  panels.showQueues(timeline, position);
  panels.showOutput(timeline, step, chosenOutput, choose);
  source.show(frameOf(step), step.stack, hue);
  if (position === last) pause();
}

function jumpTo(wanted) {
  pause();
  goTo(wanted);
}

function jumpByCallback(direction) {
  let next = position + direction;
  while (timeline.steps[next] && timeline.steps[next].kind !== 'start') next += direction;
  jumpTo(next);
}

function choose(output) {
  pause();
  chosenOutput = output === chosenOutput ? null : output;
  panels.showCauses(timeline, chosenOutput, jumpTo);
  goTo(position);
}

function pause() {
  clearInterval(player);
  player = null;
  byId('play').textContent = 'Play';
}

function play() {
  if (position === timeline.steps.length - 1) goTo(0);
  clearInterval(player);
  player = setInterval(() => goTo(position + 1), Number(byId('speed').value));
  byId('play').textContent = 'Pause';
}

const togglePlay = () => (player === null ? play() : pause());

/** Stays at the same moment of the run, whichever steps come or go. */
function rebuild() {
  const eventIndex = timeline?.steps[position].index ?? 0;
  timeline = new Timeline(events, {
    lines: byId('show-lines').checked,
    emptyPhases: byId('show-empty').checked,
    internals: byId('show-internals').checked,
  });
  drawLanes(timeline, jumpTo);
  byId('scrubber').max = timeline.steps.length - 1;
  panels.showCauses(timeline, chosenOutput, jumpTo);
  goTo(timeline.steps.findLastIndex((step) => step.index <= eventIndex));
}

function toggleTheme() {
  const { style } = document.documentElement;
  const dark = style.colorScheme ? style.colorScheme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  style.colorScheme = dark ? 'light' : 'dark';
}

const KEYS = {
  ArrowRight: ({ shiftKey }) => (shiftKey ? jumpByCallback(1) : jumpTo(position + 1)),
  ArrowLeft: ({ shiftKey }) => (shiftKey ? jumpByCallback(-1) : jumpTo(position - 1)),
  // A presenter's remote control sends these two.
  PageDown: () => jumpTo(position + 1),
  PageUp: () => jumpTo(position - 1),
  Home: () => jumpTo(0),
  End: () => jumpTo(Infinity),
  Escape: () => choose(null),
  ' ': togglePlay,
};

document.onkeydown = (event) => {
  const pressesControl = event.key === ' ' && event.target.matches('button, select, [type=checkbox]');
  if (Object.hasOwn(KEYS, event.key) && !pressesControl && !event.altKey && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    KEYS[event.key](event);
  }
};
byId('first').onclick = KEYS.Home;
byId('back').onclick = KEYS.ArrowLeft;
byId('play').onclick = togglePlay;
byId('forward').onclick = KEYS.ArrowRight;
byId('last').onclick = KEYS.End;
byId('close-causes').onclick = KEYS.Escape;
byId('speed').onchange = () => player !== null && play();
byId('scrubber').oninput = ({ target }) => jumpTo(target.valueAsNumber);
byId('options').onchange = rebuild;
byId('theme').onclick = toggleTheme;
window.onresize = () => goTo(position);

const [header] = events;
document.title = `${words.baseName(header.program)} · Gyre`;
byId('program').textContent = words.baseName(header.program);
byId('profile').textContent = header.profile;
byId('notice').textContent = words.notice(events.at(-1));
byId('notice').hidden = byId('notice').textContent === '';
if (header.profile === 'browser') panels.dressAsBrowser();
byId('show-internals').checked = header.internals;
rebuild();
