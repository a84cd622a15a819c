const { statSync, watch } = require('fs');
const { dirname, join } = require('path');

/** Hears of changes to files. It watches their folders, since editors save by replacing a file. */
exports.Changes = class {
  #files = new Set();
  #folders = new Map();
  #onChange;

  constructor(onChange) {
    this.#onChange = onChange;
  }

  addFile(file) {
    this.#files.add(file);
    const folder = dirname(file);
    if (this.#folders.has(folder) || !statSync(folder, { throwIfNoEntry: false })) return;
    const listener = (_type, name) => this.#files.has(join(folder, name)) && this.#onChange();
    this.#folders.set(folder, watch(folder, listener));
  }

  /** A file, or a folder with all below it. */
  addPath(path) {
    if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) this.addFile(path);
    else this.#folders.set(`${path}/`, watch(path, { recursive: true }, this.#onChange));
  }

  clear() {
    for (const watcher of this.#folders.values()) watcher.close();
    this.#folders.clear();
    this.#files.clear();
  }
};
