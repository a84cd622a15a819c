// Where a watcher's events come from: one path, or every directory of a tree. Both call
// `report(type, name)`, and have `setReferenced` and `close`.
const { resolve } = require('path');
const { runSync, tolerating } = require('internal/fs/jobs');
const trips = require('internal/fs/trips');
const watching = binding('fs.Watch');

const GONE = ['ENOENT', 'ENOTDIR'];

/** A new directory often gets the inode of one just removed. */
const identityOf = (stats) => `${stats?.ino} ${stats?.birthtimeMs}`;

class PathSource {
  #handle;

  constructor(path, report) {
    try {
      this.#handle = watching.start(path, report);
    } catch (error) {
      if (error.syscall !== undefined) error.filename = error.path;
      throw error;
    }
  }

  setReferenced(referenced) {
    watching.setReferenced(this.#handle, referenced);
  }

  close() {
    watching.close(this.#handle);
  }
}

class TreeSource {
  #root;
  #report;
  #fail;
  #isIgnored;
  #referenced = true;
  #closed = false;
  /** By its path below the root, with a slash after it: each directory's source and identity. */
  #directories = new Map();

  constructor(path, { report, fail, isIgnored }) {
    this.#root = resolve(path);
    this.#report = report;
    this.#fail = fail;
    this.#isIgnored = isIgnored;
    try {
      this.#enter('', []);
    } catch (error) {
      this.close();
      throw error;
    }
  }

  setReferenced(referenced) {
    this.#referenced = referenced;
    for (const { source } of this.#directories.values()) source.setReferenced(referenced);
  }

  close() {
    this.#closed = true;
    this.#leave('');
  }

  /** Watches first and lists second, so that nothing falls between. Adds what it finds to `found`. */
  #enter(prefix, found) {
    const path = `${this.#root}/${prefix}`;
    const names = new Set();
    let source;
    try {
      source = new PathSource(path.slice(0, -1) || '/', (type, name) => this.#heard(prefix, names, type, name));
    } catch (error) {
      if (prefix !== '' && GONE.includes(error.code)) return;
      throw error;
    }
    source.setReferenced(this.#referenced);
    this.#directories.set(prefix, { source, identity: identityOf(runSync(trips.stat(path, { orNothing: true }))) });
    for (const entry of runSync(tolerating(GONE, trips.scandir(path))) ?? []) {
      if (this.#isIgnored(prefix + entry.name)) continue;
      names.add(entry.name);
      found.push(prefix + entry.name);
      if (entry.isDirectory()) this.#enter(`${prefix}${entry.name}/`, found);
    }
  }

  #leave(prefix) {
    if (!this.#directories.has(prefix)) return;
    for (const [key, { source }] of this.#directories) {
      if (!key.startsWith(prefix)) continue;
      source.close();
      this.#directories.delete(key);
    }
  }

  #heard(prefix, names, type, name) {
    const relative = prefix + name;
    if (this.#isIgnored(relative)) return;
    if (type === 'change') return this.#report(type, relative);
    let changed;
    try {
      changed = this.#follow(relative, names, name);
    } catch (error) {
      return this.#fail(error);
    }
    for (const path of changed) if (!this.#closed) this.#report('rename', path);
  }

  /** Brings the watches up to date with a name that came or went, and gives the paths to report. */
  #follow(relative, names, name) {
    const stats = runSync(trips.stat(`${this.#root}/${relative}`, { follow: false, orNothing: true }));
    const below = `${relative}/`;
    if (stats?.isDirectory() && this.#directories.get(below)?.identity === identityOf(stats)) return [relative];
    this.#leave(below);
    if (stats === undefined) return names.delete(name) ? [relative] : [];
    names.add(name);
    const found = [relative];
    if (stats.isDirectory()) this.#enter(below, found);
    return found;
  }
}

module.exports = { PathSource, TreeSource };
