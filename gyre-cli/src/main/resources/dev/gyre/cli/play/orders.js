// "Show every order": a card for each way in which the program can end.
const { button, byId, element, prose } = require('./dom.js');
const { findingsOf } = require('./runs.js');

const count = (number, noun) => `${number} ${noun}${number === 1 ? '' : 's'}`;

function fileLine({ path, type, text }) {
  const name = path.slice(path.lastIndexOf('/') + 1);
  if (type === 'removed') return element('p', '', `Removes ${name}.`);
  return element('p', '', `Leaves the ${type} ${name}${type === 'directory' ? '' : `: ${JSON.stringify(text)}`}.`);
}

function card({ name, order, stdout, stderr, exit, stopped, files, explanation }, go) {
  const ending = exit === 0 ? '' : stopped ? ': does not end' : `: fails with exit code ${exit}`;
  const cause = order ? `When ${explanation.join(', and ')}` : 'On a quick and idle machine';
  const compare = () => go({ view: 'compare', order: '', against: order });
  return element(
    'li',
    exit === 0 ? 'card' : 'card fails',
    element('h2', '', name + ending),
    element('p', '', ...prose(`${cause}. ${stopped ?? ''}`)),
    Object.assign(element('pre', '', stdout + (exit === 0 ? '' : stderr) || '(no output)'), { tabIndex: 0 }),
    ...files.map(fileLine),
    element(
      'p',
      'actions',
      button('', () => go({ view: 'step', order, step: 0 }), 'Step through'),
      ...(order ? [button('', compare, 'Compare with the usual')] : []),
    ),
  );
}

exports.showOrders = async (place, { mayRun, isCurrent, go }) => {
  const { outcomes, runs, complete, bounded } = await findingsOf(place, 'explore', mayRun);
  if (!isCurrent()) return undefined;
  const extent = complete
    ? 'The search tried every timing, with delays of up to 1 s.'
    : `There may be more: ${bounded.join('; ')}.`;
  byId('verdict').replaceChildren(
    element('b', '', `${count(outcomes.length, 'outcome')} in ${count(runs, 'run')}.`),
    ` ${extent} Random numbers were the same in every run, so what they decide was not searched.`,
  );
  byId('outcomes').replaceChildren(...outcomes.map((outcome) => card(outcome, go)));
  return 'orders';
};
