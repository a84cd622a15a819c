// The loop's stations: a ring, and on a narrow screen a strip.
const { byId, element, shape } = require('./dom.js');
const { isFrame } = require('./words.js');

const RADIUS = 104;

const NODES_LOOP = {
  stations: ['timers', 'pending', 'idle', 'poll', 'check', 'close'],
  labels: { idle: 'idle, prepare' },
  arrows: [33, 90, 147, 213, 270, 327],
  stationOf: ({ phase }) => (phase === 'prepare' ? 'idle' : phase),
  moment({ phase, turn }) {
    if (phase === 'main') return turn === 0 ? 'main script' : 'after the loop';
    return turn === 0 ? 'before turn 1' : `turn ${turn}`;
  },
};

const BROWSERS_LOOP = {
  stations: ['task', 'microtask', 'render'],
  labels: { task: 'one task', microtask: 'microtasks' },
  arrows: [60, 180, 300],
  stationOf({ run }) {
    if (!run) return undefined;
    if (run.start.queue === 'microtask' || run.start.queue === 'tick') return 'microtask';
    return isFrame(run.start) ? 'render' : 'task';
  },
  moment: ({ kind, run }) => (kind === 'poll' ? 'waiting' : run?.start.queue === 'script' ? 'main script' : ''),
};

function station(name, label, degrees) {
  const angle = (degrees * Math.PI) / 180;
  const width = label.length > 8 ? 114 : 86;
  return shape(
    'g',
    { class: name, transform: `translate(${RADIUS * Math.sin(angle)} ${-RADIUS * Math.cos(angle)})` },
    shape('rect', { x: -width / 2, y: -16, width, height: 32, rx: 16 }),
    shape('text', {}, label),
  );
}

const arrow = (degrees) =>
  shape('path', { class: 'arrow', d: 'M-7-5 7 0-7 5-3.5 0z', transform: `rotate(${degrees}) translate(0 ${-RADIUS})` });

/** Draws the loop, and gives the function that shows a step on it. */
exports.drawRing = ({ hasPhases }) => {
  const loop = hasPhases ? NODES_LOOP : BROWSERS_LOOP;
  const { stations, labels } = loop;
  const onRing = stations.map((name, at) => station(name, labels[name] ?? name, (at * 360) / stations.length));
  const onStrip = stations.map((name) => element('li', name, hasPhases ? name : (labels[name] ?? name)));
  const moment = shape('text', { id: 'turn', y: -9 });
  const drain = shape('text', { id: 'drain', y: 14 });
  byId('ring').append(
    shape('circle', { class: 'track', r: RADIUS }),
    ...loop.arrows.map(arrow),
    ...onRing,
    moment,
    drain,
  );
  byId('strip').append(...onStrip);

  return (step) => {
    const active = loop.stationOf(step);
    stations.forEach((name, at) => {
      for (const drawn of [onRing[at], onStrip[at]]) drawn.classList.toggle('active', name === active);
    });
    moment.textContent = loop.moment(step);
    const queue = step.run?.start.queue;
    const isDraining = hasPhases && (queue === 'tick' || queue === 'microtask');
    drain.textContent = isDraining ? `draining ${queue}s` : '';
    drain.setAttribute('class', isDraining ? queue : '');
    byId('ring').setAttribute(
      'aria-label',
      `The loop: ${moment.textContent} ${stations.includes(active) ? active : ''}`,
    );
  };
};
