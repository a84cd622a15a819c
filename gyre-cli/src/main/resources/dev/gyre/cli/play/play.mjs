// The editor and the gallery. The stepper is the page of "gyre trace", shown in a frame.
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

function showStepper(shown) {
  stepper.hidden = byId('edit').hidden = !shown;
  byId('editor').hidden = shown;
  (shown ? stepper : code).focus();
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

const run = reportingProblems(async () => {
  byId('run').disabled = true;
  try {
    const path = `run/${byId('profile').value}/${byId('module').checked ? 'mjs' : 'js'}`;
    const page = await request(path, { method: 'POST', body: code.value });
    await new Promise((loaded) => {
      stepper.onload = loaded;
      stepper.src = page;
    });
    showStepper(true);
  } finally {
    byId('run').disabled = false;
  }
});

/** What was typed stays in the list, so that looking at a puzzle does not lose it. */
let ownProgram;

const openChoice = reportingProblems(async () => {
  const file = byId('gallery').value;
  code.ariaBusy = true;
  setCode(file ? { text: await request(`puzzles/${file}`), module: file.endsWith('.mjs') } : ownProgram);
  showStepper(false);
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
byId('edit').onclick = () => showStepper(false);
byId('gallery').onchange = openChoice;
byId('profile').onchange = () => !stepper.hidden && run();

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
