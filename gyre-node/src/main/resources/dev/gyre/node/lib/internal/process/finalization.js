// process.finalization: last calls for the objects that are still alive when the program ends.

const { validateFunction } = require('internal/validators');

/** By event: each object, held weakly, with its callback. */
const registered = { exit: new Set(), beforeExit: new Set() };
const collected = new FinalizationRegistry(({ event, entry }) => registered[event].delete(entry));

for (const [event, entries] of Object.entries(registered)) {
  process.on(event, () => {
    for (const entry of [...entries]) {
      const target = entry.reference.deref();
      if (entries.delete(entry) && target !== undefined) entry.callback(target, event);
    }
  });
}

const registerFor = (event) => (target, callback) => {
  if (Object(target) !== target) throw require('internal/errors').invalidArgType('obj', 'Object', target);
  validateFunction(callback, 'callback');
  const entry = { reference: new WeakRef(target), callback };
  registered[event].add(entry);
  collected.register(target, { event, entry });
};

function unregister(target) {
  for (const entries of Object.values(registered)) {
    for (const entry of entries) if (entry.reference.deref() === target) entries.delete(entry);
  }
}

exports.finalization = { register: registerFor('exit'), registerBeforeExit: registerFor('beforeExit'), unregister };
