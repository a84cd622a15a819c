// The editor and the gallery. The stepper is the page of "gyre trace", shown in a frame.
import { listOrders } from './orders.mjs';

const byId = (id) => document.getElementById(id);
const code = byId('code');
const stepper = byId('stepper');

async function request(path, options) {
  const response = await fetch(path, options).catch(() => {
    throw new Error('The playground does not answer. Is "gyre play" still running?');
  });
  const text = await response.text();
  if (!response.ok) throw new Error(text);
  return text;
}

const reportingProblems = (action) => async () => {
  byId('problem').hidden = true;
  try {
    await action();
  } catch (error) {
    byId('problem').textContent = error.message;
    byId('problem').hidden = false;
  }
};

/** Shows one of the editor, the stepper and the list of orders. */
function show(view) {
  for (const id of ['editor', 'stepper', 'orders']) byId(id).hidden = id !== view;
  byId('edit').hidden = view === 'editor';
  (view === 'editor' ? code : byId(view)).focus();
}

function codeChanged() {
  const lines = code.value.split('\n').length;
  byId('numbers').textContent = `${Array.from({ length: lines }, (_, index) => index + 1).join('\n')}\n\n`;
  sessionStorage.setItem('draft', JSON.stringify({ text: code.value, module: byId('module').checked }));
}

function setCode({ text, module }) {
  code.value = text;
  code.ariaBusy = false;
  byId('module').checked = module;
  codeChanged();
}

const address = (action) => `${action}/${byId('profile').value}/${byId('module').checked ? 'mjs' : 'js'}`;

const whileDisabled = (button, action) =>
  reportingProblems(async () => {
    button.disabled = true;
    try {
      await action();
    } finally {
      button.disabled = false;
    }
  });

async function openStepper(query = '') {
  const page = await request(address('run') + query, { method: 'POST', body: code.value });
  await new Promise((loaded) => {
    stepper.onload = loaded;
    stepper.src = page;
  });
  show('stepper');
}

const run = whileDisabled(byId('run'), openStepper);

/** What the list of orders is of, so that going back to it needs no second search. */
let explored;

const explore = whileDisabled(byId('explore'), async () => {
  const asked = address('explore') + code.value;
  if (asked !== explored) {
    const findings = JSON.parse(await request(address('explore'), { method: 'POST', body: code.value }));
    listOrders(findings, (button, schedule) =>
      whileDisabled(button, () => openStepper(`?${encodeURIComponent(schedule)}`)),
    );
    explored = asked;
  }
  show('orders');
});

/** What was typed stays in the list, so that looking at a puzzle does not lose it. */
let ownProgram;

const openChoice = reportingProblems(async () => {
  const file = byId('gallery').value;
  code.ariaBusy = true;
  setCode(file ? { text: await request(`puzzles/${file}`), module: file.endsWith('.mjs') } : ownProgram);
  show('editor');
});

function edited() {
  ownProgram = { text: code.value, module: byId('module').checked };
  byId('gallery').options[0].hidden = false;
  byId('gallery').value = '';
  codeChanged();
}

/** Keeps the indentation of the line above. */
function breakLine(event) {
  const line = code.value.slice(code.value.lastIndexOf('\n', code.selectionStart - 1) + 1, code.selectionStart);
  const indent = /^[ \t]*/.exec(line)[0] + (/[{([]$/.test(line) ? '  ' : '');
  event.preventDefault();
  // Unlike setRangeText, this can be undone.
  document.execCommand('insertText', false, `\n${indent}`);
}

code.oninput = byId('module').onchange = edited;
code.onscroll = () => (byId('numbers').scrollTop = code.scrollTop);
document.onkeydown = (event) => {
  if (event.key !== 'Enter' || event.isComposing) return;
  if (event.ctrlKey || event.metaKey) byId('run').click();
  else if (event.target === code) breakLine(event);
};
byId('run').onclick = run;
byId('explore').onclick = explore;
byId('edit').onclick = () => show('editor');
byId('gallery').onchange = openChoice;
byId('profile').onchange = () => {
  if (!stepper.hidden) run();
  else if (!byId('orders').hidden) explore();
};

await reportingProblems(async () => {
  const draft = sessionStorage.getItem('draft');
  const puzzles = Object.entries(JSON.parse(await request('puzzles.json')));
  byId('gallery').append(...puzzles.map(([file, title]) => new Option(title, file)));
  if (draft) {
    setCode(JSON.parse(draft));
    edited();
  } else {
    byId('gallery').selectedIndex = 1;
    await openChoice();
  }
})();
