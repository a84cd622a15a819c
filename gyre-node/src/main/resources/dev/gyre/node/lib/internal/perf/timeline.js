// What a module needs to report to performance observers. It is small, since mostly nobody observes.

const { uptimeNanos } = binding('Process');

/** The entry types that each observer wants, under the function that hands it an entry. */
const subscriptions = new Map();

/** Milliseconds since the program began. */
const now = () => uptimeNanos() / 1e6;

function isObserved(entryType) {
  for (const types of subscriptions.values()) if (types.has(entryType)) return true;
  return false;
}

function announce(entry) {
  for (const [deliver, types] of subscriptions) if (types.has(entry.entryType)) deliver(entry);
}

/** Reports something that began at `startTime`, by `now()`, and has just ended. */
function record(name, entryType, startTime, detail) {
  announce(require('internal/perf/entries').createNodeEntry(name, entryType, startTime, now() - startTime, detail));
}

module.exports = { announce, isObserved, now, record, subscriptions };
