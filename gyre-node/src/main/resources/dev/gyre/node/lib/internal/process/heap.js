// The engine's heap. Its size tells of the machine, so the policy is asked first.
const memory = binding('engine.Memory');

function statistics() {
  binding('Process').checkMayKnow('heap');
  return memory.heapStatistics();
}

/** Figures that only an engine with a heap of its own has. */
function detail(intrinsic, feature) {
  binding('Process').checkMayKnow('heap');
  const found = memory[intrinsic]();
  if (found === undefined) throw require('internal/errors').notSupported(`On this engine, ${feature}`);
  return found;
}

module.exports = { detail, statistics };
