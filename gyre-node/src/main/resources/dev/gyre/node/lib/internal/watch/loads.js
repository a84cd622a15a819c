// Tells the process that watches which files a program loads: through a log, so that the program's children can too.
const {
  closeSync,
  constants,
  mkdtempSync,
  openSync,
  readFileSync,
  rmSync,
  watch,
  writeFileSync,
  writeSync,
} = require('fs');
const { join } = require('path');

/** In the program. */
exports.reportTo = (log) => {
  const reported = new Set();
  const report = (file) => {
    if (reported.has(file)) return;
    reported.add(file);
    try {
      const descriptor = openSync(log, constants.O_WRONLY | constants.O_APPEND);
      writeSync(descriptor, `${file}\0`);
      closeSync(descriptor);
    } catch {
      // The watcher has gone, or this is a child that may not write. Neither should stop it loading.
    }
  };
  require('internal/modules/files').loads.report = report;
};

/** In the watcher. */
exports.LoadLog = class {
  #taken = 0;
  #onLoad;

  constructor(onLoad) {
    this.#onLoad = onLoad;
    const folder = mkdtempSync(join(require('os').tmpdir(), 'gyre-watch-'));
    process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
    this.path = join(folder, 'loads');
    this.clear();
    watch(this.path, () => this.catchUp());
  }

  catchUp() {
    const files = readFileSync(this.path, 'utf8').split('\0').slice(this.#taken, -1);
    this.#taken += files.length;
    for (const file of files) this.#onLoad(file);
  }

  clear() {
    writeFileSync(this.path, '');
    this.#taken = 0;
  }
};
