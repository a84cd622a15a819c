// The prompt that `gyre` offers on a terminal when it is given no program.

const { createInterface } = require('readline');
const { complete } = require('internal/repl/completion');
const { compileInput } = require('internal/repl/evaluation');
const { readHistory, saveHistory } = require('internal/repl/history-file');
const { hasColors } = require('internal/stdio');
const { inspect } = require('internal/util/inspect');

const HELP = `.break    Abandon the unfinished input
.exit     Exit the REPL
.help     Print this help message
.load     Load JS from a file into the REPL session
.save     Save all evaluated commands in this REPL session to a file

Press Ctrl+C to abort current expression, Ctrl+D to exit the REPL`;

const print = (text) => process.stdout.write(`${text}\n`);
const show = (value) => inspect(value, { colors: hasColors(1), showProxy: true });

function describeThrown(error) {
  // The frames of the prompt itself say nothing about the user's code.
  const text = show(error).replace(/\n(\x1b\[\d+m)? {4}at (?:.*\bnode:|REPL\d+:|.*<builtin>).*?( \{)?$/gm, '$2');
  return `Uncaught${text.includes('\n') ? ':\n' : ' '}${text}`;
}

/** Defines `_` or `_error`, which follows the results until the user assigns to it. Returns its setter. */
function defineLast(name) {
  let last;
  Object.defineProperty(globalThis, name, {
    configurable: true,
    get: () => last,
    set(value) {
      Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
      print(`Expression assignment to ${name} now disabled.`);
    },
  });
  return (value) => (last = value);
}

class Session {
  #rl;
  #unfinished = '';
  #waitingLines = [];
  #evaluated = [];
  /** Set while an `await` is outstanding; it gives up the wait. */
  #stopAwaiting;
  #isAboutToExit = false;
  #setResult = defineLast('_');
  #setError = defineLast('_error');

  constructor() {
    const { stdin: input, stdout: output } = process;
    const history = output.isTTY ? readHistory() : [];
    this.#rl = createInterface({ input, output, history, historySize: 1000, completer: complete });
    this.#rl.on('history', saveHistory).on('SIGINT', () => this.#interrupt());
    this.#rl.on('line', (line) => {
      this.#isAboutToExit = false;
      this.#waitingLines.push(line);
      this.#work();
    });
    this.#rl.on('close', () => this.#work());
    this.#rl.on('SIGCONT', () => this.#rl.prompt(true));
    process.on('uncaughtException', (error) => {
      if (process.listenerCount('uncaughtException') > 1) return;
      this.#report(error);
      this.#prompt();
    });
    this.#prompt();
  }

  /** Takes the lines that came while an `await` was outstanding, and ends once there can be no more. */
  #work() {
    while (!this.#stopAwaiting && this.#waitingLines.length > 0) {
      try {
        this.#take(this.#waitingLines.shift());
      } catch (error) {
        this.#unfinished = '';
        this.#report(error);
      }
      this.#prompt();
    }
    if (this.#stopAwaiting || !this.#rl.closed) return;
    if (this.#rl.terminal) print('');
    process.exit();
  }

  #prompt() {
    if (this.#stopAwaiting) return;
    this.#rl.setPrompt(this.#unfinished ? '| ' : '> ');
    if (this.#rl.closed) process.stdout.write(this.#rl.getPrompt());
    else this.#rl.prompt();
  }

  #take(line) {
    const [, command, argument] = /^\s*\.([a-z]+)(?:\s+(.*?))?\s*$/.exec(line) ?? [];
    if (command !== undefined && this.#obey(command, argument)) return;
    if (command !== undefined && !this.#unfinished) print('Invalid REPL keyword');
    else if (this.#unfinished || line.trim() !== '') this.#evaluate(this.#unfinished + line);
  }

  #obey(command, file) {
    if (command === 'exit') process.exit();
    else if (command === 'help') print(HELP);
    else if (command === 'break' || command === 'clear') this.#unfinished = '';
    else if (command === 'load') this.#evaluate(require('fs').readFileSync(file, 'utf8'));
    else if (command === 'save') this.#save(file);
    else return false;
    return true;
  }

  #save(file) {
    require('fs').writeFileSync(file, this.#evaluated.join('\n'));
    print(`Session saved to: ${file}`);
  }

  #evaluate(code) {
    const program = compileInput(code, `REPL${this.#evaluated.length + 1}`);
    this.#unfinished = program ? '' : `${code}\n`;
    if (!program) return;
    this.#evaluated.push(code);
    // Out of raw mode, so that Ctrl+C is a signal, which can stop an endless loop.
    if (this.#rl.terminal) this.#rl._setRawMode(false);
    let result;
    try {
      result = require('internal/interruption').callUntilSigint(program.run);
    } finally {
      // Before the result shows, or the terminal would take the keys that answer it.
      if (this.#rl.terminal && !this.#rl.closed) this.#rl._setRawMode(true);
    }
    if (program.awaits) this.#await(result);
    else this.#display(result);
  }

  async #await(promise) {
    const interruption = Promise.withResolvers();
    this.#stopAwaiting = interruption.reject;
    try {
      this.#display((await Promise.race([promise, interruption.promise]))?.value);
    } catch (error) {
      this.#report(error);
    }
    this.#stopAwaiting = undefined;
    this.#prompt();
    this.#work();
  }

  #display(value) {
    this.#setResult(value);
    print(show(value));
  }

  #report(error) {
    this.#setError(error);
    print(describeThrown(error));
  }

  #interrupt() {
    const isIdle = this.#rl.line === '' && this.#unfinished === '';
    this.#unfinished = '';
    this.#rl.clearLine();
    if (this.#stopAwaiting) {
      const { codedError } = require('internal/errors');
      this.#waitingLines = [];
      this.#stopAwaiting(
        codedError(Error, 'ERR_SCRIPT_EXECUTION_INTERRUPTED', 'Script execution was interrupted by `SIGINT`'),
      );
      return;
    }
    if (isIdle && this.#isAboutToExit) process.exit();
    if (isIdle) print('(To exit, press Ctrl+C again or Ctrl+D or type .exit)');
    this.#isAboutToExit = isIdle;
    this.#prompt();
  }
}

function start() {
  require('internal/modules/inline').exposeGlobals('<repl>');
  print(`Welcome to Gyre, as Node.js ${process.version}.\nType ".help" for more information.`);
  new Session();
}

module.exports = { start };
