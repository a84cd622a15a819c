const cursor = require('internal/readline/cursor');
const { History } = require('internal/readline/history');

const MOST_KILLS = 32;
const MOST_UNDOS = 2048;

const WORD_BEFORE = /(?:\w+|[^\w\s]+)?\s*$/;
const WORD_AFTER = /^(?:\s+|\w+|[^\w\s]+)?\s*/;
const DELETED_WORD_AFTER = /^(?:\s+|\w+|\W+)?\s*/;

/** The keys of each command: `C-` is Ctrl, `M-` is Meta, and `S-` is Shift. */
const BINDINGS = {
  interrupt: ['C-c'],
  suspend: ['C-z'],
  deleteOrEnd: ['C-d'],
  clearScreen: ['C-l'],
  toStart: ['C-a', 'home'],
  toEnd: ['C-e', 'end'],
  left: ['C-b', 'left'],
  right: ['C-f', 'right'],
  wordLeft: ['C-left', 'M-b'],
  wordRight: ['C-right', 'M-f'],
  deleteLeft: ['C-h', 'backspace'],
  deleteRight: ['delete'],
  deleteWordLeft: ['C-w', 'C-backspace', 'M-backspace'],
  deleteWordRight: ['C-delete', 'M-d', 'M-delete'],
  killLeft: ['C-u', 'C-S-backspace'],
  killRight: ['C-k', 'C-S-delete'],
  yank: ['C-y'],
  yankOlder: ['M-y'],
  undo: ['\x1f'],
  redo: ['\x1e'],
  older: ['C-p'],
  newer: ['C-n'],
  searchOlder: ['up'],
  searchNewer: ['down'],
  carriageReturn: ['return'],
  lineFeed: ['enter'],
  tab: ['tab'],
};
const COMMAND_OF_KEY = new Map(
  Object.entries(BINDINGS).flatMap(([command, keys]) => keys.map((key) => [key, command])),
);
const DUMB_TERMINAL_COMMANDS = ['interrupt', 'deleteOrEnd', 'carriageReturn', 'lineFeed'];

function commandOf({ name, ctrl, meta, shift, sequence }) {
  const modifiers = ctrl ? (shift ? 'C-S-' : 'C-') : meta ? 'M-' : '';
  const command = COMMAND_OF_KEY.get(name === undefined ? sequence : modifiers + name);
  return process.env.TERM !== 'dumb' || DUMB_TERMINAL_COMMANDS.includes(command) ? command : undefined;
}

/** Edits the `line` and `cursor` of an interface on a terminal, and keeps the screen in step. */
class Editor {
  #rl;
  #lines;
  #history;
  #lastCommand;
  #kills = [];
  #undos = [];
  #redos = [];

  /** `lines` is how the interface hears of finished and abandoned lines. */
  constructor(rl, lines) {
    this.#rl = rl;
    this.#lines = lines;
    this.#history = new History(rl);
  }

  press(input, key) {
    const command = commandOf(key);
    if (!command?.startsWith('search')) this.#history.endSearch();
    if (command !== 'lineFeed') this.#lines.completesReturn();
    if (command) this[command]();
    else if (!key.ctrl && !key.meta && key.name !== 'escape' && input) this.#type(`${input}`);
    this.#lastCommand = command;
  }

  #type(text) {
    text.split(/\r\n|[\n\r\u2028\u2029]/).forEach((piece, i) => {
      if (i > 0) this.#finishLine();
      if (piece !== '') this.#rl._insertString(piece);
    });
  }

  #control(sequence) {
    if (sequence !== '') this.#rl.output?.write(sequence);
  }

  redraw() {
    const rl = this.#rl;
    const whole = rl._prompt + rl.line;
    const [end, at] = [rl._getDisplayPos(whole), rl.getCursorPos()];
    for (const sequence of [cursor.by(0, -(rl.prevRows ?? 0)), cursor.to(0), cursor.CLEAR_BELOW])
      this.#control(sequence);
    rl._writeToOutput(whole);
    // A terminal wraps only when the next character comes.
    if (end.cols === 0) rl._writeToOutput(' ');
    this.#control(cursor.to(at.cols));
    this.#control(cursor.by(0, at.rows - end.rows));
    rl.prevRows = at.rows;
  }

  #remember() {
    if (this.#undos.push([this.#rl.line, this.#rl.cursor]) > MOST_UNDOS) this.#undos.shift();
  }

  #show(line, position) {
    Object.assign(this.#rl, { line, cursor: position })._refreshLine();
  }

  replace(start, end, text = '') {
    if (start === end && text === '') return;
    const { line } = this.#rl;
    this.#remember();
    this.#show(line.slice(0, start) + text + line.slice(end), start + text.length);
  }

  insert(text) {
    const rl = this.#rl;
    if (rl.cursor < rl.line.length) return this.replace(rl.cursor, rl.cursor, text);
    this.#remember();
    const rowOfCursor = () => (rl.columns === Infinity ? 0 : rl.getCursorPos().rows);
    const row = rowOfCursor();
    rl.line += text;
    rl.cursor += text.length;
    return rowOfCursor() > row ? rl._refreshLine() : rl._writeToOutput(text);
  }

  moveTo(position) {
    const rl = this.#rl;
    const target = Math.min(Math.max(position, 0), rl.line.length);
    if (target === rl.cursor) return;
    const from = rl.getCursorPos();
    rl.cursor = target;
    const to = rl.getCursorPos();
    if (from.rows === to.rows) this.#control(cursor.by(to.cols - from.cols, 0));
    else rl._refreshLine();
  }

  startNewLine() {
    this.toEnd();
    this.#rl._writeToOutput('\r\n');
    Object.assign(this.#rl, { line: '', cursor: 0, prevRows: 0 });
  }

  #finishLine() {
    const { line } = this.#rl;
    this.#history.add(line);
    this.#undos = [];
    this.#redos = [];
    this.startNewLine();
    this.#lines.deliver(line);
  }

  /** Where a pattern that ends at the cursor starts. */
  #before(pattern) {
    const { line, cursor: at } = this.#rl;
    return line.slice(0, at).search(pattern);
  }

  /** Where a pattern that starts at the cursor ends. */
  #after(pattern) {
    const { line, cursor: at } = this.#rl;
    return at + pattern.exec(line.slice(at))[0].length;
  }

  get #previous() {
    const { line, cursor: at } = this.#rl;
    return Math.max(0, at - (line.codePointAt(at - 2) > 0xffff ? 2 : 1));
  }

  get #next() {
    return this.#after(/^.?/su);
  }

  #kill(start, end) {
    const text = this.#rl.line.slice(start, end);
    if (text !== '' && text !== this.#kills[0]) this.#kills = [text, ...this.#kills].slice(0, MOST_KILLS);
    this.replace(start, end);
  }

  #recall(direction) {
    const line = this.#history.step(direction);
    if (line !== undefined) this.replace(0, this.#rl.line.length, line);
  }

  #travel(from, to) {
    if (from.length === 0) return;
    to.push([this.#rl.line, this.#rl.cursor]);
    this.#show(...from.pop());
  }

  interrupt() {
    if (!this.#rl.emit('SIGINT')) this.#lines.abandon('Ctrl+C');
  }

  suspend() {
    const rl = this.#rl;
    if (rl.emit('SIGTSTP')) return;
    process.once('SIGCONT', () => {
      if (!rl.paused) {
        rl.pause();
        rl.emit('SIGCONT');
      }
      rl._setRawMode(true);
      rl._refreshLine();
    });
    rl._setRawMode(false);
    process.kill(process.pid, 'SIGTSTP');
  }

  deleteOrEnd() {
    if (this.#rl.line === '') this.#lines.abandon('Ctrl+D');
    else this.deleteRight();
  }

  clearScreen() {
    this.#control(cursor.to(0, 0) + cursor.CLEAR_BELOW);
    this.#rl._refreshLine();
  }

  toStart = () => this.moveTo(0);
  toEnd = () => this.moveTo(Infinity);
  left = () => this.moveTo(this.#previous);
  right = () => this.moveTo(this.#next);
  wordLeft = () => this.moveTo(this.#before(WORD_BEFORE));
  wordRight = () => this.moveTo(this.#after(WORD_AFTER));
  deleteLeft = () => this.replace(this.#previous, this.#rl.cursor);
  deleteRight = () => this.replace(this.#rl.cursor, this.#next);
  deleteWordLeft = () => this.replace(this.#before(WORD_BEFORE), this.#rl.cursor);
  deleteWordRight = () => this.replace(this.#rl.cursor, this.#after(DELETED_WORD_AFTER));
  killLeft = () => this.#kill(0, this.#rl.cursor);
  killRight = () => this.#kill(this.#rl.cursor, this.#rl.line.length);
  undo = () => this.#travel(this.#undos, this.#redos);
  redo = () => this.#travel(this.#redos, this.#undos);
  older = () => this.#recall(1);
  newer = () => this.#recall(-1);

  searchOlder() {
    this.#history.beginSearch(this.#rl.line.slice(0, this.#rl.cursor));
    this.older();
  }

  searchNewer() {
    this.#history.beginSearch(this.#rl.line.slice(0, this.#rl.cursor));
    this.newer();
  }

  yank() {
    if (this.#kills.length > 0) this.#rl._insertString(this.#kills[0]);
  }

  yankOlder() {
    if (!this.#lastCommand?.startsWith('yank') || this.#kills.length < 2) return;
    const yanked = this.#kills.shift();
    this.#kills.push(yanked);
    this.replace(this.#rl.cursor - yanked.length, this.#rl.cursor, this.#kills[0]);
  }

  carriageReturn() {
    this.#lines.sawReturn();
    this.#finishLine();
  }

  lineFeed() {
    if (!this.#lines.completesReturn()) this.#finishLine();
  }

  tab() {
    const rl = this.#rl;
    if (typeof rl.completer !== 'function' || !rl.isCompletionEnabled) rl._insertString('\t');
    else require('internal/readline/completion').complete(rl, this, this.#lastCommand === 'tab');
  }
}

module.exports = { Editor };
