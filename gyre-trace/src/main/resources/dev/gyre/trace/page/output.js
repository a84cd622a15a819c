// The lines that have been printed so far.
const { more } = require('./chips.js');
const { button, byId, element } = require('./dom.js');
const words = require('./words.js');

const MOST_LINES = 300;

let drawnLines = new Map();

function origin({ lane, phase, queue, callback }, { header, events }) {
  if (header.hasPhases) return lane ?? `${phase} · ${queue}`;
  if (events.some((it) => it.event === 'start' && it.callback === callback && words.isFrame(it))) return 'render';
  return { script: 'script', microtask: 'microtask' }[queue] ?? 'task';
}

function draw(output, recording, onPick) {
  const hue = `${output.queue} ${output.stream === 'stderr' ? 'stderr' : ''}`;
  const parts = [element('samp', '', output.text), element('small', '', origin(output, recording))];
  return element(
    'li',
    '',
    button(hue, () => onPick(output), ...parts),
  );
}

exports.showOutput = (recording, step, picked, onPick) => {
  const first = Math.max(0, step.printed - MOST_LINES);
  const shown = recording.outputs.slice(first, step.printed);
  const panel = byId('output');
  if (shown.at(-1) !== [...drawnLines.keys()].at(-1)) {
    drawnLines = new Map(shown.map((output) => [output, drawnLines.get(output) ?? draw(output, recording, onPick)]));
    panel.replaceChildren(...(first > 0 ? [more(`${words.count(first)} earlier lines`)] : []), ...drawnLines.values());
    panel.scrollTop = panel.scrollHeight;
  }
  for (const [output, { firstChild: line }] of drawnLines) {
    line.classList.toggle('fresh', output === step.event);
    line.ariaPressed = picked.includes(output);
  }
};
