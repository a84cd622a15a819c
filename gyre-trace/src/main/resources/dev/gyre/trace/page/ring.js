// The ring of six phases.
const { byId, shape } = require('./dom.js');

const PHASES = ['timers', 'pending', 'idle', 'poll', 'check', 'close'];
const RADIUS = 104;

const stations = PHASES.map((phase, index) => {
  const angle = (index * Math.PI) / 3;
  const width = phase === 'idle' ? 114 : 86;
  return shape(
    'g',
    { class: phase, transform: `translate(${RADIUS * Math.sin(angle)} ${-RADIUS * Math.cos(angle)})` },
    shape('rect', { x: -width / 2, y: -16, width, height: 32, rx: 16 }),
    shape('text', {}, phase === 'idle' ? 'idle, prepare' : phase),
  );
});
const arrows = [33, 90, 147, 213, 270, 327].map((degrees) =>
  shape('path', { class: 'arrow', d: 'M-4-5 5 0-4 5z', transform: `rotate(${degrees}) translate(0 ${-RADIUS})` }),
);
const turnLabel = shape('text', { id: 'turn', y: -9 });
const drainLabel = shape('text', { id: 'drain', y: 14 });
byId('ring').append(shape('circle', { class: 'track', r: RADIUS }), ...arrows, ...stations, turnLabel, drainLabel);

exports.showRing = ({ phase, turn, run }) => {
  const active = phase === 'prepare' ? 'idle' : phase;
  stations.forEach((station, index) => station.classList.toggle('active', PHASES[index] === active));
  if (phase === 'main') turnLabel.textContent = turn === 0 ? 'main script' : 'after the loop';
  else turnLabel.textContent = turn === 0 ? 'before turn 1' : `turn ${turn}`;
  const queue = run?.start.queue;
  const draining = queue === 'tick' || queue === 'microtask';
  drainLabel.textContent = draining ? `draining ${queue}s` : '';
  drainLabel.setAttribute('class', draining ? queue : '');
  byId('ring').setAttribute('aria-label', `${turnLabel.textContent}, phase ${phase}`);
};
