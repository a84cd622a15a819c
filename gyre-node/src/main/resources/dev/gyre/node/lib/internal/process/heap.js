// The engine's heap. Its size tells of the machine, so the policy is asked first.
const memory = binding('engine.Memory');

function statistics() {
  binding('Process').checkMayKnow('heap');
  return memory.heapStatistics();
}

module.exports = { statistics };
