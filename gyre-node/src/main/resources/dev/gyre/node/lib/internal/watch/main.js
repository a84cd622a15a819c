// gyre --watch: runs the program in a child, and again whenever its files change.
const flags = require('internal/flags');
const stdio = require('internal/stdio');
const { Changes } = require('internal/watch/changes');
const { LoadLog } = require('internal/watch/loads');
const { resolve } = require('path');
const { clearTimeout, setTimeout } = require('timers');
const { inspect } = require('util');

/** One save is often several changes. */
const QUIET_MILLIS = 200;
const BAD_OPTION = 9;
const [RED, GREEN, BLUE] = [31, 32, 34];

const say = (color, text) => stdio.write(1, stdio.hasColors(1) ? `\x1b[${color}m${text}\x1b[39m\n` : `${text}\n`);

class Supervisor {
  #words = process.argv.slice(1);
  #label = inspect(this.#words.join(' ') || '--test');
  #signal = flags.value('--watch-kill-signal') ?? 'SIGTERM';
  #changes = new Changes(() => this.#changed());
  #log = flags.has('--watch-path') ? undefined : new LoadLog((file) => this.#changes.addFile(file));
  #child;
  /** What to do when the child, which has been told to stop, does. */
  #afterExit;
  #isQuitting = false;
  #quiet;

  start() {
    this.#changes.clear();
    this.#log?.clear();
    for (const path of flags.values('--watch-path')) this.#changes.addPath(resolve(path));
    if (this.#log) {
      const envFiles = [...flags.values('--env-file'), ...flags.values('--env-file-if-exists')];
      for (const file of [...this.#words.slice(0, 1), ...envFiles]) this.#changes.addFile(resolve(file));
    }
    this.#child = require('child_process').spawn(
      process.execPath,
      [...flags.givenExcept(/^--watch/), '--', ...this.#words],
      {
        stdio: 'inherit',
        env: { ...process.env, ...(this.#log && { GYRE_WATCH_LOG: this.#log.path }) },
      },
    );
    this.#child.on('exit', (code) => this.#exited(code));
  }

  #exited(code) {
    const next = this.#afterExit;
    this.#child = this.#afterExit = undefined;
    if (next) return next();
    this.#log?.catchUp();
    const [color, verb] = code === 0 ? [BLUE, 'Completed'] : [RED, 'Failed'];
    say(color, `${verb} running ${this.#label}. Waiting for file changes before restarting...`);
  }

  #stopThen(signal, next) {
    if (!this.#child) return next();
    this.#afterExit = next;
    this.#child.kill(signal);
  }

  #changed() {
    if (this.#isQuitting) return;
    clearTimeout(this.#quiet);
    this.#quiet = setTimeout(() => {
      if (stdio.hasColors(1) && !flags.has('--watch-preserve-output')) stdio.write(1, '\x1bc');
      say(GREEN, `Restarting ${this.#label}`);
      this.#stopThen(this.#signal, () => this.start());
    }, QUIET_MILLIS);
  }

  quit(signal) {
    this.#isQuitting = true;
    clearTimeout(this.#quiet);
    this.#stopThen(signal, () => process.exit());
  }
}

function objection() {
  if (process.argv.length < 2 && !flags.has('--test')) return '--watch requires specifying a file';
  const signal = flags.value('--watch-kill-signal');
  if (signal !== undefined && !(signal in require('os').constants.signals)) return `unknown signal ${signal}`;
  const missing = flags.values('--watch-path').find((path) => !require('fs').existsSync(path));
  return missing === undefined ? undefined : `--watch-path: ${missing} not found`;
}

exports.main = () => {
  const reason = objection();
  if (reason) {
    stdio.write(2, `gyre: ${reason}\n`);
    process.exit(BAD_OPTION);
  }
  const supervisor = new Supervisor();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => supervisor.quit(signal));
  supervisor.start();
};
