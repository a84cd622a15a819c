// Names the keys behind what a terminal sends.

const LETTERS = {
  A: 'up',
  B: 'down',
  C: 'right',
  D: 'left',
  E: 'clear',
  F: 'end',
  H: 'home',
  P: 'f1',
  Q: 'f2',
  R: 'f3',
  S: 'f4',
};
const NUMBERS = {
  1: 'home',
  2: 'insert',
  3: 'delete',
  4: 'end',
  5: 'pageup',
  6: 'pagedown',
  7: 'home',
  8: 'end',
  200: 'paste-start',
  201: 'paste-end',
};
[11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24].forEach((number, i) => (NUMBERS[number] = `f${i + 1}`));
const CONTROLS = {
  '\r': 'return',
  '\n': 'enter',
  '\t': 'tab',
  '\b': 'backspace',
  '\x7f': 'backspace',
  '\x1b': 'escape',
  ' ': 'space',
};

const UNFINISHED = /^\x1b\x1b?(?:O\d?|\[\[?\d{0,3}(?:;\d?)?)?$/;
const FUNCTION_KEY = /^\x1b\x1b?(O|\[\[?)(\d*)(?:;(\d*))?([^])$/u;

/** Whether more characters must follow. */
const isUnfinished = (sequence) => sequence[0] === '\x1b' && UNFINISHED.test(sequence);

function describeFunctionKey(key, [, introducer, first, second, final]) {
  const isNumbered = introducer !== 'O' && '~^$'.includes(final);
  const modifier = isNumbered ? second : (second ?? (first.length === 1 ? first : undefined));
  const bits = (modifier || 1) - 1;
  Object.assign(key, { shift: (bits & 1) !== 0, meta: (bits & 10) !== 0, ctrl: (bits & 4) !== 0 });
  key.code = introducer + (isNumbered || modifier === undefined ? first : '') + final;
  // rxvt tells of Shift and Ctrl by the last character.
  if (isNumbered) {
    key.name = NUMBERS[first];
    key.shift ||= final === '$';
    key.ctrl ||= final === '^';
  } else if (introducer === '[[') {
    key.name = /[A-E]/.test(final) ? `f${'ABCDE'.indexOf(final) + 1}` : undefined;
  } else if (/^.[a-e]$/.test(key.code)) {
    key.name = LETTERS[final.toUpperCase()];
    key[introducer === 'O' ? 'ctrl' : 'shift'] = true;
  } else if (key.code === '[Z') {
    Object.assign(key, { name: 'tab', shift: true });
  } else if (key.code.length === 2) {
    key.name = LETTERS[final];
  }
  key.name ??= 'undefined';
  return key;
}

function describeKey(sequence) {
  const key = { sequence, name: undefined, ctrl: false, meta: sequence[0] === '\x1b', shift: false };
  const parts = key.meta && FUNCTION_KEY.exec(sequence);
  if (parts) return describeFunctionKey(key, parts);
  const char = sequence.at(-1);
  if (char in CONTROLS) {
    key.name = CONTROLS[char];
  } else if (char <= '\x1a') {
    Object.assign(key, { name: String.fromCharCode(char.charCodeAt(0) + 0x60), ctrl: true });
  } else if (/[\da-z]/i.test(char)) {
    key.name = char.toLowerCase();
    key.shift = key.name !== char;
  }
  return key;
}

module.exports = { describeKey, isUnfinished };
