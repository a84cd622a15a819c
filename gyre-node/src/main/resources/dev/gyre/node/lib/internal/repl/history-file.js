// The newest line comes first, as in Node's own file.

const fs = require('fs');

let file;

function giveUp(error) {
  process.stdout.write(`\nREPL session history will not be persisted: ${error.message}\n`);
  file = undefined;
}

function readHistory() {
  try {
    file = process.env.NODE_REPL_HISTORY?.trim() ?? require('path').join(require('os').homedir(), '.gyre_repl_history');
    return file ? fs.readFileSync(file, 'utf8').split(/\r?\n/).filter(Boolean) : [];
  } catch (error) {
    if (error.code !== 'ENOENT') giveUp(error);
    return [];
  }
}

function saveHistory(lines) {
  try {
    // Private, since people type secrets at a prompt.
    if (file) fs.writeFileSync(file, lines.join('\n'), { mode: 0o600 });
  } catch (error) {
    giveUp(error);
  }
}

module.exports = { readHistory, saveHistory };
