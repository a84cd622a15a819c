// The list behind "Show every order": a card for each way in which the program can end.
const element = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });
const count = (number, noun) => `${number} ${noun}${number === 1 ? '' : 's'}`;

function fileLine({ path, type, text }) {
  const name = path.slice(path.lastIndexOf('/') + 1);
  if (type === 'removed') return element('p', `Removes ${name}.`);
  return element('p', `Leaves the ${type} ${name}${type === 'directory' ? '' : `: ${JSON.stringify(text)}`}.`);
}

function card({ stdout, stderr, exit, stopped, files, explanation, schedule }, index, opener) {
  const item = element('li');
  const ending = exit === 0 ? '' : stopped ? ': does not end' : `: fails with exit code ${exit}`;
  const cause = index === 0 ? 'On a quick and idle machine' : `When ${explanation.join(', and ')}`;
  const why = element('p');
  why.append(...`${cause}. ${stopped ?? ''}`.split('`').map((part, at) => (at % 2 ? element('code', part) : part)));
  const button = element('button', 'Step through');
  button.onclick = opener(button, schedule);
  item.classList.toggle('fails', exit !== 0);
  item.append(
    element('h2', (index === 0 ? 'The usual order' : `Order ${index + 1}`) + ending),
    why,
    element('pre', stdout + (exit === 0 ? '' : stderr) || '(no output)'),
    ...files.map(fileLine),
    button,
  );
  return item;
}

/** `opener` makes the click handler that shows a schedule in the stepper. */
export function listOrders({ outcomes, runs, complete, bounded }, opener) {
  const extent = complete ? 'There is no other.' : `There may be more: ${bounded.join('; ')}.`;
  document.getElementById('verdict').textContent =
    `${count(outcomes.length, 'outcome')} in ${count(runs, 'run')}. ${extent}`;
  document.getElementById('outcomes').replaceChildren(...outcomes.map((outcome, at) => card(outcome, at, opener)));
}
