// A row for each host of a simulation, with a mark for each of its callbacks and faults.
const { byId, element } = require('./dom.js');

/** No screen could tell more apart. */
const SLOTS = 1000;

let rows = new Map();
let cursor;

const percent = (timeline, position) => `${(100 * position) / (timeline.steps.length - 1)}%`;

function marksOf(timeline) {
  const marks = new Map([...timeline.lanes.keys()].map((name) => [name, new Map()]));
  timeline.steps.forEach(({ kind, event, lane }, position) => {
    const isFault = kind === 'output' && event.stream === 'stderr';
    const slot = `${isFault} ${Math.floor((SLOTS * position) / timeline.steps.length)}`;
    if ((kind === 'start' || isFault) && !marks.get(lane).has(slot)) {
      const mark = element('i', isFault ? 'fault' : event.queue);
      mark.style.left = percent(timeline, position);
      mark.title = isFault ? event.text : event.label;
      mark.position = position;
      marks.get(lane).set(slot, mark);
    }
  });
  return marks;
}

exports.drawLanes = (timeline, jumpTo) => {
  byId('lanes').hidden = timeline.lanes.size < 2;
  if (timeline.lanes.size < 2) return;
  rows = new Map();
  for (const [name, marks] of marksOf(timeline)) {
    const track = element('div', 'track', ...marks.values());
    track.onclick = ({ target, offsetX }) =>
      jumpTo(target.position ?? Math.round((offsetX / track.clientWidth) * (timeline.steps.length - 1)));
    rows.set(name, element('li', '', element('span', '', name), track));
  }
  cursor = element('b');
  byId('lanes').replaceChildren(...rows.values());
};

exports.showLane = (timeline, position) => {
  const current = rows.get(timeline.steps[position].lane);
  for (const row of rows.values()) row.ariaCurrent = row === current;
  if (!current) return;
  cursor.style.left = percent(timeline, position);
  current.lastChild.append(cursor);
  current.scrollIntoView({ block: 'nearest' });
};
