// The engine's heap. Its size tells of the machine, so the policy is asked first.
const memory = binding('engine.Memory');

function statistics() {
  binding('Process').checkMayKnow('heap');
  return memory.heapStatistics();
}

function spaces() {
  binding('Process').checkMayKnow('heap');
  const found = memory.heapSpaces();
  if (found === undefined) throw require('internal/errors').notSupported('On this engine, v8.getHeapSpaceStatistics()');
  return found;
}

module.exports = { spaces, statistics };
