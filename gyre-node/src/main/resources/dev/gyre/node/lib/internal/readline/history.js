/** Walks and extends the `history` of an interface, which has the newest line first. */
class History {
  #rl;
  /** What was typed before the walk began: only lines that start with it are visited. */
  #prefix;

  constructor(rl) {
    this.#rl = rl;
  }

  add(line) {
    const rl = this.#rl;
    const { history } = rl;
    rl.historyIndex = -1;
    if (rl.historySize === 0 || line.trim() === '') return;
    if (history[0] !== line) {
      if (rl.removeHistoryDuplicates && history.includes(line)) history.splice(history.indexOf(line), 1);
      history.unshift(line);
      if (history.length > rl.historySize) history.pop();
    }
    rl.emit('history', history);
  }

  beginSearch(prefix) {
    this.#prefix ??= prefix;
  }

  endSearch() {
    if (this.#prefix !== undefined && this.#rl.historyIndex === this.#rl.history.length) this.#rl.historyIndex = -1;
    this.#prefix = undefined;
  }

  /** The next line that is older (1) or newer (-1), or undefined past the end. */
  step(direction) {
    const rl = this.#rl;
    const prefix = this.#prefix ?? '';
    let index = rl.historyIndex + direction;
    if (index < -1 || index > rl.history.length || rl.history.length === 0) return undefined;
    while (index in rl.history && (!rl.history[index].startsWith(prefix) || rl.history[index] === rl.line))
      index += direction;
    rl.historyIndex = index;
    return rl.history[index] ?? prefix;
  }
}

module.exports = { History };
