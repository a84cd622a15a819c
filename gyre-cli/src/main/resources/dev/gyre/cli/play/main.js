// Holds the current place, and draws the whole page from it, so that its parts cannot disagree.
const { toHash, toPlace } = require('./address.js');
const { showComparison } = require('./compare.js');
const { byId } = require('./dom.js');
const { deleteDraft, saveDraft } = require('./drafts.js');
const { onEdit, showProgram } = require('./editor.js');
const { chosenPlace, showSelectors } = require('./gallery.js');
const { onSteppingKey } = require('./keys.js');
const { showLessonCard } = require('./lesson-card.js');
const { isExported } = require('./lessons.js');
const { showOrders } = require('./orders.js');
const { showPrediction } = require('./predict.js');
const { NotYetRun, stopRunning } = require('./runs.js');
const { download, offerLink, onLinkPasted } = require('./share.js');
const status = require('./status.js');
const { hearStepper, showStepper, tellStepper } = require('./stepper.js');
const { chosenTheme, toggleTheme } = require('./theme.js');

/** Each gets ready what a place needs, and gives the pane to show. */
const VIEWS = {
  code: () => 'lesson',
  predict: showPrediction,
  step: showStepper,
  orders: showOrders,
  compare: showComparison,
};
const PANE_VIEWS = { lesson: 'code', predict: 'predict', stepper: 'step', orders: 'orders', compare: 'compare' };
const FROM_THE_START = { order: '', against: '', step: 0 };
const tabs = byId('views').querySelectorAll('[value]');

let place;
let pane;
let visits = 0;

function showPane(shown) {
  pane = shown;
  for (const id of Object.keys(PANE_VIEWS)) byId(id).hidden = id !== pane;
  byId('desk').hidden = pane !== 'lesson' && pane !== 'predict';
  for (const tab of tabs) tab.ariaCurrent = tab.value === PANE_VIEWS[pane];
}

const isBusy = () => byId('stage').ariaBusy === 'true';

function setBusy(busy) {
  byId('stage').ariaBusy = byId('run').hidden = busy;
  byId('stop').hidden = !busy;
}

/** Only a click or a key of the reader's gives `mayRun`: an address never runs anything. */
async function visit(next, details) {
  place = next;
  const number = ++visits;
  const isCurrent = () => number === visits;
  showSelectors(place);
  showProgram(place);
  showLessonCard(place, go);
  status.note(
    isExported && place.view === 'code'
      ? 'These pages hold the lessons\' runs. To change a program, use "gyre play".'
      : '',
  );
  let shown = 'lesson';
  try {
    if (isBusy()) await stopRunning();
    if (!isCurrent()) return;
    setBusy(true);
    shown = await VIEWS[place.view](place, { ...details, isCurrent, go: change });
  } catch (error) {
    if (!isCurrent()) return;
    if (error instanceof NotYetRun) status.announce('Nothing has run yet. Press Run to go on from here.');
    else status.complain(error.message);
  }
  if (!isCurrent()) return;
  setBusy(false);
  showPane(shown);
  if (shown === 'stepper' && details?.mayRun) byId('stage').focus();
}

function go(next, details) {
  if (toHash(next) !== location.hash) history.pushState(null, '', toHash(next));
  return visit(next, { ...details, mayRun: true });
}

const change = (changes, details) => go({ ...place, ...changes }, details);

function amend(changes) {
  place = { ...place, ...changes };
  history.replaceState(null, '', toHash(place));
}

function edited(program) {
  const next = { ...program, ...FROM_THE_START, profile: place.profile, view: 'code' };
  let problem;
  try {
    next.draft = saveDraft(place, program);
  } catch (error) {
    problem = `This browser cannot keep drafts (${error.name}). Only the page's address holds your program.`;
  }
  const isSame = !place.lesson && next.draft === place.draft;
  if (toHash(next) !== location.hash) history[isSame ? 'replaceState' : 'pushState'](null, '', toHash(next));
  visit(next);
  if (problem) status.complain(problem);
}

function run() {
  const isWaiting = pane === 'lesson' && place.view !== 'code';
  change(isWaiting ? {} : { view: 'step', ...FROM_THE_START });
}

const stepByKey = onSteppingKey((action) => tellStepper({ action }));

// It captures, because the editor would take Ctrl+Enter for a line break.
document.addEventListener(
  'keydown',
  (event) => {
    if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      event.stopPropagation();
      run();
    } else if (pane === 'stepper' && !byId('sharing').open) {
      stepByKey(event);
    }
  },
  { capture: true },
);

for (const tab of tabs) tab.onclick = () => change({ view: tab.value });
byId('run').onclick = run;
byId('stop').onclick = () => stopRunning().catch(({ message }) => status.complain(message));
byId('to-predict').onclick = () => change({ view: 'predict' });
byId('gallery').onchange = () => go(chosenPlace());
byId('profile').onchange = ({ target }) => change({ ...FROM_THE_START, profile: target.value, view: PANE_VIEWS[pane] });
byId('share').onclick = () => offerLink(place);
byId('download').onclick = () => download(place).catch(({ message }) => status.complain(message));
byId('theme').onclick = () => {
  toggleTheme();
  tellStepper({ theme: chosenTheme() });
};
byId('delete-draft').onclick = () => {
  if (!confirm('Delete this draft for good?')) return;
  deleteDraft(place.draft);
  go(toPlace(''));
};
onEdit(edited);
onLinkPasted((hash) => (location.hash = hash));
hearStepper({ onStep: (step) => amend({ step }), onOrder: (order) => change({ order, step: 0 }) });
window.onpopstate = () => visit(toPlace(location.hash));

visit(toPlace(location.hash));
// With no address of its own, Back would lead to the newest draft and not to what was shown.
if (!location.hash) amend({});
