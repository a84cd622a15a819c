// What led to a printed line, and for two lines, why one came first.
const { more } = require('./chips.js');
const { button, byId, element } = require('./dom.js');
const words = require('./words.js');

const MOST_CAUSES = 100;

const quoted = ({ text }) => `“${words.shortened(text)}”`;

function link(hue, title, details, onClick) {
  const lines = details.filter(Boolean).map((detail) => element('small', '', detail));
  return element('li', '', button(hue, onClick, element('b', '', title), ...lines));
}

/** The callbacks that led to a line, oldest first. Each goes to its step. */
function chain(output, { timeline, recording, goTo }) {
  const runs = [];
  for (let run = timeline.callbacks.get(output.callback); run; run = timeline.causeOf(run)) runs.push(run);
  const links = runs.slice(0, MOST_CAUSES).map((run) => {
    const { queue, at, phase, turn } = run.start;
    const title = [words.callbackName(run), words.functionName(run)].filter(Boolean).join(': ');
    const when = recording.header.hasPhases && phase !== 'main' && (turn === 0 ? phase : `turn ${turn}, ${phase}`);
    return link(queue, title, [[at && `from line ${at.line}`, when].filter(Boolean).join(' · ')], () => goTo(run.step));
  });
  const earlier = runs.length - links.length;
  return element(
    'ol',
    '',
    ...(earlier > 0 ? [more(`${words.count(earlier)} earlier callbacks`)] : []),
    ...links.reverse(),
    link(output.queue, `prints ${quoted(output)}`, [], () => goTo(timeline.positionOf(output.index))),
  );
}

/** A search knows more than one run does, so what it has found comes first. */
function verdict([first, second], answer, { recording, search, openOrder }) {
  const isReversed = (texts) => {
    const place = recording.placeAmong(texts, second);
    return place >= 0 && place < recording.placeAmong(texts, first);
  };
  const other = search?.orders.findIndex(isReversed) ?? -1;
  if (other >= 0) return ['This is a race. ', button('', () => openOrder(other), 'See the other order')];
  if (!answer.isTiming) return [answer.verdict];
  if (!search) return [`${answer.verdict} "gyre explore" searches for the other order.`];
  return [`${answer.verdict} A ${search.isComplete ? 'full' : 'short'} search found no order that swaps them.`];
}

/** `picked` has up to two outputs, in the order they were printed. */
exports.showWhy = (picked, context) => {
  const [first, second] = picked;
  byId('why-panel').hidden = !first;
  byId('why-panel').parentNode.classList.toggle('asking', first !== undefined);
  if (!first) return;
  byId('causes').replaceChildren(...picked.map((output) => chain(output, context)));
  byId('question').textContent = second
    ? `Why ${quoted(first)} came before ${quoted(second)}`
    : `What led to ${quoted(first)}`;
  const answer = second && context.recording.why(first, second);
  byId('reasons').replaceChildren(...(answer?.reasons ?? []).map((reason) => element('li', '', reason)));
  byId('verdict').replaceChildren(
    ...(answer ? verdict(picked, answer, context) : ['Pick a second line to ask why one came first.']),
  );
};
