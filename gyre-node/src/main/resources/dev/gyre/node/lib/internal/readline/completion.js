const { displayWidth } = require('internal/util/terminal-text');

function commonPrefix(words) {
  let length = 0;
  while (length < words[0].length && words.every((word) => word[length] === words[0][length])) length++;
  return words[0].slice(0, length);
}

/** Lists choices in columns. An empty choice separates groups. */
function inColumns(choices, screenWidth) {
  const width = Math.max(...choices.map(displayWidth)) + 2;
  const perRow = Number.isFinite(screenWidth) ? Math.max(1, Math.floor(screenWidth / width)) : 1;
  const rows = [[]];
  for (const choice of choices) {
    if (choice === '') rows.push([], []);
    else if (rows.at(-1).length === perRow) rows.push([choice]);
    else rows.at(-1).push(choice);
  }
  const padded = (choice) => choice + ' '.repeat(width - displayWidth(choice));
  return rows.map((row) => row.map(padded).join('').trimEnd()).join('\r\n');
}

/** Extends the word at the cursor as far as the choices agree. Where they do not, a second tab lists them. */
function complete(rl, editor, isSecondTab) {
  rl.pause();
  rl.completer(rl.line.slice(0, rl.cursor), (error, result) => {
    if (rl.closed) return;
    rl.resume();
    if (error) {
      rl._writeToOutput(`Tab completion error: ${require('internal/util/inspect').inspect(error)}`);
      return;
    }
    const [choices, word] = result;
    const words = choices?.filter((choice) => choice !== '') ?? [];
    if (words.length === 0) return;
    const prefix = commonPrefix(words);
    if (!word.startsWith(prefix)) {
      if (prefix.startsWith(word)) rl._insertString(prefix.slice(word.length));
      else editor.replace(rl.cursor - word.length, rl.cursor, prefix);
    } else if (isSecondTab) {
      rl._writeToOutput(`\r\n${inColumns(choices, rl.columns)}\r\n\r\n`);
      rl.prevRows = 0;
      rl._refreshLine();
    }
  });
}

module.exports = { complete };
