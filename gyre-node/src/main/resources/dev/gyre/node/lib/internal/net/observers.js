// Tells diagnostics channels and performance observers what sockets do. Nobody listens to a module that is not loaded.
const ignore = () => {};

function publish(name, message) {
  if (require.isLoaded('diagnostics_channel')) require('diagnostics_channel').channel(name).publish(message);
}

/** Starts to time an operation. The function that this returns ends it, and takes the entry's detail. */
function startEntry(name, entryType) {
  const timeline = require.isLoaded('internal/perf/timeline') && require('internal/perf/timeline');
  if (!timeline || !timeline.isObserved(entryType)) return ignore;
  const startTime = timeline.now();
  return (detail) => timeline.record(name, entryType, startTime, detail);
}

module.exports = { publish, startEntry };
