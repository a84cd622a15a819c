// Two profiles, or two orders, side by side, with the first difference and the rule on each side.
const { button, byId, element } = require('./dom.js');
const { PROFILES, profilesOf } = require('./lessons.js');
const { findingsOf, traceOf } = require('./runs.js');

const MOST_LINES_AROUND = 40;
const USUAL = 'usual';

/** What a place can be set against, each with the `value` that stands for it in an address. */
function rivalsOf(place, outcomes) {
  const profiles = profilesOf(place).filter((profile) => profile !== place.profile);
  const orders = outcomes.filter(({ order }) => order !== place.order);
  const rivals = [
    ...profiles.map((profile) => ({ value: profile, name: PROFILES[profile], profile, order: '' })),
    ...orders.map(({ name, order }) => ({ value: order || USUAL, name, profile: place.profile, order })),
  ];
  // A link may name an order that only a longer search finds.
  const isUnlisted = place.against.includes('\n') && !rivals.some(({ value }) => value === place.against);
  const linked = { value: place.against, name: 'Another order', profile: place.profile, order: place.against };
  return isUnlisted ? [...rivals, linked] : rivals;
}

/** Why this run has its own line at `at`, rather than the other's. */
function explain({ recording }, other, at) {
  const own = recording.lines[at];
  const theirs = other.recording.lines[at];
  const { failure, message } = recording.finish;
  const ending = message ?? (failure && `It fails: ${failure.message}`);
  if (!own) return { sentences: [ending ?? 'It prints no more.'], step: recording.finish.index };
  const later = theirs && recording.lines.find((line, place) => place > at && line.text === theirs.text);
  if (!later) {
    const lack = theirs ? `It does not go on to print “${theirs.text}”.` : 'Only this run prints more.';
    return { sentences: [lack, ending ?? ''], step: own.index };
  }
  return { sentences: recording.why(own, later).reasons, step: own.index, ask: [own.index, later.index] };
}

function column(side, other, at, go) {
  const { sentences, step, ask } = at < 0 ? { sentences: [], step: 0 } : explain(side, other, at);
  const from = Math.max(0, at - MOST_LINES_AROUND);
  const lines = side.recording.lines.slice(from, from + 2 * MOST_LINES_AROUND).map(({ text }, place) => {
    const mark = from + place === at ? 'first-difference' : from + place < at ? 'same' : '';
    return element('li', mark, element('samp', '', text || ' '));
  });
  const isCut = from + lines.length < side.recording.lines.length;
  const open = () => go({ view: 'step', profile: side.profile, order: side.order, against: '', step }, { ask });
  return element(
    'div',
    'card',
    element('h2', '', side.name),
    element(
      'ol',
      '',
      ...(from > 0 ? [element('li', '', '…')] : []),
      ...lines,
      ...(isCut ? [element('li', '', '…')] : []),
    ),
    element('div', 'rule', ...sentences.map((sentence) => element('p', '', sentence))),
    element('p', 'actions', button('', open, at < 0 ? 'Step through' : 'Go to this step')),
  );
}

function firstDifference(left, right) {
  const longer = left.length < right.length ? right : left;
  return longer.findIndex((_, at) => left[at]?.text !== right[at]?.text);
}

exports.showComparison = async (place, { mayRun, isCurrent, go }) => {
  const { recording } = await traceOf(place, mayRun);
  const { outcomes } = recording.finish.message ? { outcomes: [] } : await findingsOf(place, 'glance', mayRun);
  const rivals = rivalsOf(place, outcomes);
  const rival = rivals.find(({ value }) => value === place.against) ?? rivals[0];
  if (!rival) throw new Error('This lesson has one profile, and no other order was found.');
  const right = { ...rival, ...(await traceOf({ ...place, ...rival }, mayRun)) };
  if (!isCurrent()) return undefined;

  const orderName = outcomes.find(({ order }) => order === place.order)?.name ?? 'This order';
  const left = { ...place, recording, name: rival.profile === place.profile ? orderName : PROFILES[place.profile] };
  const at = firstDifference(recording.lines, right.recording.lines);
  byId('against').replaceChildren(...rivals.map(({ name, value }) => new Option(name, value)));
  byId('against').value = rival.value;
  byId('against').onchange = ({ target }) => go({ against: target.value });
  byId('difference').textContent = at < 0 ? 'Both print the same.' : `They first differ at line ${at + 1}.`;
  byId('sides').replaceChildren(column(left, right, at, go), column(right, left, at, go));
  return 'compare';
};
