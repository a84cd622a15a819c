// The page of "gyre trace", in a sandboxed frame.
const { button, byId, element } = require('./dom.js');
const { showFailure } = require('./editor.js');
const { findingsOf, traceOf } = require('./runs.js');
const status = require('./status.js');
const { chosenTheme } = require('./theme.js');

let frame;
let loaded;
let outcomes = [];

/** Each trace gets a new frame: navigating an old one would add to the history. */
function open(page) {
  if (frame?.srcdoc === page) return;
  frame = Object.assign(element('iframe'), { title: 'Stepper', sandbox: 'allow-scripts', srcdoc: page });
  loaded = new Promise((resolve) => (frame.onload = resolve));
  outcomes = [];
  byId('stepper').replaceChildren(frame);
}

async function tell(message) {
  const told = frame;
  await loaded;
  told?.contentWindow?.postMessage(message, '*');
}

function describeOrders({ outcomes: found, complete }, { order }, go) {
  const others = found.length - 1;
  const see = (text) => button('link', () => go({ view: 'orders' }), text);
  if (order) status.note('This is not the usual order. ', see('See them all'));
  else if (others > 0)
    status.announce(
      `${complete ? '' : 'At least '}${others} other ${others === 1 ? 'order is' : 'orders are'} legal. `,
      see('Show'),
    );
  else
    status.note(complete ? 'A search of every timing found no other order.' : 'A short search found no other order.');
}

/** Goes on behind the stepper, which does not wait for it. */
async function lookForOtherOrders(place, { mayRun, isCurrent, go, remark }) {
  const findings = await findingsOf(place, 'glance', mayRun).catch(() => null);
  if (!findings || !isCurrent()) return;
  ({ outcomes } = findings);
  tell({ search: { orders: outcomes.map(({ lines }) => lines), isComplete: findings.complete } });
  if (!remark) describeOrders(findings, place, go);
}

/** `ask` has the event indices of two lines to explain, and `remark` says why the reader is here. */
exports.showStepper = async (place, visit) => {
  const { page, recording } = await traceOf(place, visit.mayRun);
  if (!visit.isCurrent()) return undefined;
  const { failure, message } = recording.finish;
  showFailure(failure?.file === recording.header.program ? failure : null);
  if (failure && !recording.events.some(({ event }) => event === 'step')) {
    throw new Error(`${failure.line ? `Line ${failure.line}: ` : ''}${failure.message}`);
  }
  open(page);
  byId('stepper').hidden = false; // It must have its size to scroll to the step's line.
  await tell({ theme: chosenTheme(), step: place.step, ask: visit.ask ?? [] });
  if (visit.remark) status.announce(visit.remark);
  else status.note('On a virtual clock: the order of a quick and idle machine.');
  if (!message) lookForOtherOrders(place, visit);
  return 'stepper';
};

exports.tellStepper = tell;

exports.hearStepper = ({ onStep, onOrder }) => {
  window.onmessage = ({ source, data }) => {
    if (source !== frame?.contentWindow) return;
    if (data.step !== undefined) onStep(data.step);
    else onOrder(outcomes[data.order].order);
  };
};
