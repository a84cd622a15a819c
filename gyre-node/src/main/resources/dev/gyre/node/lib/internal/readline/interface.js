// What both kinds of interface share: the streams, lines and questions. A terminal adds an editor.

const EventEmitter = require('events');
const { AbortError, codedError, invalidArgValue } = require('internal/errors');
const validators = require('internal/validators');

const STATE = Symbol('readline state');
const LEAST_CRLF_DELAY_MS = 100;
const MOST_UNREAD_LINES = 1024;

const closedError = () => codedError(Error, 'ERR_USE_AFTER_CLOSE', 'readline was closed');

function deliver(rl, line) {
  const { question } = rl[STATE];
  if (question) question.finish().answered(line);
  else rl.emit('line', line);
}

/** Whether a line feed that arrives now belongs to the carriage return before it. Asking forgets the return. */
function completesReturn(rl) {
  const state = rl[STATE];
  const { returnAt } = state;
  state.returnAt = undefined;
  return returnAt !== undefined && Date.now() - returnAt <= rl.crlfDelay;
}

function receiveText(rl, data) {
  const state = rl[STATE];
  if (typeof data !== 'string') state.decoder ??= new (require('string_decoder').StringDecoder)('utf8');
  let text = typeof data === 'string' ? data : state.decoder.write(data);
  if (text === '') return;
  if (completesReturn(rl) && text[0] === '\n') text = text.slice(1);
  if (text.endsWith('\r')) state.returnAt = Date.now();
  const lines = text.split(/\r\n|[\n\r\u2028\u2029]/);
  lines[0] = state.unfinished + lines[0];
  state.unfinished = lines.pop();
  for (const line of lines) deliver(rl, line);
}

function checkOptions({ completer, history, historySize, escapeCodeTimeout, tabSize, signal }) {
  if (completer !== undefined && typeof completer !== 'function') throw invalidArgValue('completer', completer);
  if (history !== undefined) validators.validateArray(history, 'history');
  if (historySize !== undefined) validators.validateNumber(historySize, 'historySize', 0);
  if (tabSize !== undefined) validators.validateUint32(tabSize, 'tabSize', 1);
  if (signal) validators.validateAbortSignal(signal, 'options.signal');
  if (escapeCodeTimeout !== undefined && !Number.isFinite(escapeCodeTimeout)) {
    throw invalidArgValue('input.escapeCodeTimeout', escapeCodeTimeout);
  }
}

/** `withCallback` turns the user's completer into one that takes a callback. */
function setUp(rl, [first, ...rest], withCallback) {
  const options = first?.input ? first : { input: first, output: rest[0], completer: rest[1], terminal: rest[2] };
  checkOptions(options);
  const { input, output, completer, signal } = options;
  EventEmitter.call(rl);
  Object.assign(rl, {
    input,
    output,
    completer: completer && withCallback(completer),
    terminal: Boolean(options.terminal ?? output?.isTTY),
    line: '',
    history: options.history ?? [],
    historySize: options.historySize ?? 30,
    historyIndex: -1,
    removeHistoryDuplicates: Boolean(options.removeHistoryDuplicates),
    crlfDelay: Math.max(options.crlfDelay || 0, LEAST_CRLF_DELAY_MS),
    escapeCodeTimeout: options.escapeCodeTimeout ?? 500,
    tabSize: options.tabSize ?? 8,
    isCompletionEnabled: true,
    _prompt: options.prompt ?? '> ',
  });
  const state = { unfinished: '', returnAt: undefined, question: undefined, editor: undefined, lines: undefined };
  Object.defineProperty(rl, STATE, { value: state });

  function listen(emitter, event, listener) {
    emitter.on(event, listener);
    rl.once('close', () => emitter.removeListener(event, listener));
  }
  const listeners = [
    [input, 'error', (error) => rl.emit('error', error)],
    [
      input,
      'end',
      () => {
        const last = rl.terminal ? rl.line : state.unfinished;
        if (last) rl.emit('line', last);
        rl.close();
      },
    ],
  ];
  if (rl.terminal) {
    const { Editor } = require('internal/readline/editor');
    state.editor = new Editor(rl, {
      deliver: (line) => deliver(rl, line),
      abandon: (key) => abandon(rl, key),
      sawReturn: () => (state.returnAt = Date.now()),
      completesReturn: () => completesReturn(rl),
    });
    require('internal/readline/keypress').emitKeypressEvents(input, rl);
    listeners.push([input, 'keypress', (text, key) => rl._ttyWrite(text, key)]);
    if (output) listeners.push([output, 'resize', () => rl._refreshLine()]);
    rl._setRawMode(true);
    rl.cursor = 0;
  } else {
    listeners.push([input, 'data', (data) => rl._normalWrite(data)]);
  }
  for (const listener of listeners) listen(...listener);
  if (signal?.aborted) process.nextTick(() => rl.close());
  else if (signal) rl.once('close', EventEmitter.addAbortListener(signal, () => rl.close())[Symbol.dispose]);
  input.resume();
}

/** Closes on Ctrl+C or Ctrl+D, and tells whoever waits for an answer. */
function abandon(rl, key) {
  const question = rl[STATE].question?.finish();
  rl.close();
  question?.failed(new AbortError(`Aborted with ${key}`));
}

function ask(rl, query, signal, answered, failed) {
  const state = rl[STATE];
  if (signal) validators.validateAbortSignal(signal, 'options.signal');
  const aborted = () => failed(new AbortError(undefined, { cause: signal.reason }));
  if (signal?.aborted) return aborted();
  if (rl.closed) throw closedError();
  if (!state.question) {
    const usualPrompt = rl.getPrompt();
    const subscription =
      signal &&
      EventEmitter.addAbortListener(signal, () => {
        state.question.finish();
        rl.clearLine();
        aborted();
      });
    state.question = {
      finish() {
        state.question = undefined;
        rl.setPrompt(usualPrompt);
        subscription?.[Symbol.dispose]();
        return { answered, failed };
      },
    };
    rl.setPrompt(query);
  }
  return rl.prompt();
}

/** The methods that begin with an underscore are those that packages call or replace, as to hide a password. */
class BaseInterface extends EventEmitter {
  get columns() {
    return this.output?.columns || Infinity;
  }

  setPrompt(prompt) {
    this._prompt = prompt;
  }

  getPrompt() {
    return this._prompt;
  }

  prompt(preserveCursor) {
    if (this.paused) this.resume();
    if (this.terminal && process.env.TERM !== 'dumb') {
      if (!preserveCursor) this.cursor = 0;
      this._refreshLine();
    } else {
      this._writeToOutput(this._prompt);
    }
  }

  write(data, key) {
    if (this.closed) throw closedError();
    if (this.paused) this.resume();
    if (this.terminal) this._ttyWrite(data, key);
    else this._normalWrite(data);
  }

  pause() {
    if (this.closed) throw closedError();
    if (this.paused) return undefined;
    this.input.pause();
    this.paused = true;
    this.emit('pause');
    return this;
  }

  resume() {
    if (this.closed) throw closedError();
    if (!this.paused) return undefined;
    this.input.resume();
    this.paused = false;
    this.emit('resume');
    return this;
  }

  close() {
    if (this.closed) return;
    this.pause();
    if (this.terminal) this._setRawMode(false);
    this.closed = true;
    this.emit('close');
  }

  clearLine() {
    if (this.terminal) this[STATE].editor.startNewLine();
    else this._writeToOutput('\r\n');
  }

  getCursorPos() {
    return this._getDisplayPos(this._prompt + this.line.slice(0, this.cursor));
  }

  [Symbol.asyncIterator]() {
    const state = this[STATE];
    if (state.lines) return state.lines;
    // Lines still waiting are read after the close, when there is no more input to resume.
    const source = {
      on: (event, listener) => this.on(event, listener),
      removeListener: (event, listener) => this.removeListener(event, listener),
      pause: () => this.closed || this.pause(),
      resume: () => this.closed || this.resume(),
    };
    state.lines = EventEmitter.on(source, 'line', { close: ['close'], highWaterMark: MOST_UNREAD_LINES });
    const next = state.lines.next.bind(state.lines);
    state.lines.next = () => next().then(({ value, done }) => ({ value: value?.[0], done }));
    return state.lines;
  }

  [Symbol.dispose]() {
    this.close();
  }

  _writeToOutput(text) {
    validators.validateString(text, 'stringToWrite');
    this.output?.write(text);
  }

  _setRawMode(mode) {
    const was = this.input.isRaw;
    this.input.setRawMode?.(mode);
    return was;
  }

  _normalWrite(data) {
    if (data !== undefined) receiveText(this, data);
  }

  _ttyWrite(text, key) {
    this[STATE].editor.press(text, key ?? {});
  }

  _refreshLine() {
    this[STATE].editor?.redraw();
  }

  _insertString(text) {
    this[STATE].editor.insert(text);
  }

  _moveCursor(distance) {
    this[STATE].editor.moveTo(this.cursor + distance);
  }

  _getCursorPos() {
    return this.getCursorPos();
  }

  /** Where the cursor stands after `text` is written from the left edge. */
  _getDisplayPos(text) {
    const { displayWidth, stripVTControlCharacters } = require('internal/util/terminal-text');
    const { columns, tabSize } = this;
    let rows = 0;
    let offset = 0;
    for (const char of stripVTControlCharacters(text)) {
      if (char === '\n') {
        rows += Math.ceil(offset / columns) || 1;
        offset = 0;
        continue;
      }
      const width = char === '\t' ? tabSize - (offset % tabSize) : displayWidth(char);
      // A wide character is never split between rows.
      if (char !== '\t' && width === 2 && (offset + 1) % columns === 0) offset++;
      offset += width;
    }
    return { cols: offset % columns, rows: rows + Math.floor(offset / columns) };
  }
}

module.exports = { BaseInterface, ask, setUp };
