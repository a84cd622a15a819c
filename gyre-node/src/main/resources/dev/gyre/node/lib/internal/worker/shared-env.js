// process.env for threads that share their environment. The variables are then kept in Java.
const native = binding('worker.Threads');

let isShared = false;

const read = (name) => (typeof name === 'string' ? native.sharedVariable(name) : undefined);

function write(name, value) {
  native.setSharedVariable(`${name}`, value);
  return true;
}

const handler = {
  get: (target, name) => read(name) ?? target[name],
  has: (target, name) => read(name) !== undefined || name in target,
  set: (_target, name, value) => write(name, `${value}`),
  defineProperty: (_target, name, { value }) => write(name, `${value}`),
  deleteProperty: (_target, name) => typeof name === 'symbol' || write(name, undefined),
  ownKeys: () => native.sharedNames(),
  getOwnPropertyDescriptor(_target, name) {
    const value = read(name);
    return value === undefined ? undefined : { value, writable: true, enumerable: true, configurable: true };
  },
};

/** In a worker that was started with SHARE_ENV. */
function join() {
  isShared = true;
  process.env = new Proxy({}, handler);
}

function share() {
  if (isShared) return;
  for (const [name, value] of Object.entries(process.env)) write(name, `${value}`);
  join();
}

module.exports = { join, share };
