const { lazyExports } = require('internal/lazy');
const { unsupported } = require('internal/unsupported');

const standalone = () => require('internal/serialization/standalone');
const heap = () => require('internal/process/heap');
const recorder = () => require('internal/inspector/start').recorder;

module.exports = {
  ...unsupported(
    'v8',
    'GCProfiler getCppHeapStatistics getHeapSnapshot isStringOneByteRepresentation queryObjects ' +
      'setHeapSnapshotNearHeapLimit startCpuProfile writeHeapSnapshot',
  ),
  startupSnapshot: {
    ...unsupported('v8.startupSnapshot', 'addDeserializeCallback addSerializeCallback setDeserializeMainFunction'),
    isBuildingSnapshot: () => false,
  },
  serialize: (value) => require('buffer').Buffer.from(standalone().serialize(value)),
  deserialize(buffer) {
    require('internal/validators').validateBuffer(buffer);
    return standalone().deserialize(buffer);
  },
  cachedDataVersionTag: () => binding('engine.Scripts').codeCacheVersion(),
  setFlagsFromString: (flags) => require('internal/v8/context-flags').setFlagsFromString(flags),
  takeCoverage: () => recorder()?.takeCoverage(),
  stopCoverage: () => recorder()?.stopCoverage(),
  getHeapStatistics: () => heap().statistics(),
  getHeapSpaceStatistics: () => heap().detail('heapSpaces', 'v8.getHeapSpaceStatistics()'),
  getHeapCodeStatistics: () => heap().detail('codeStatistics', 'v8.getHeapCodeStatistics()'),
};
lazyExports(module.exports, 'internal/v8/serializers', 'DefaultDeserializer DefaultSerializer Deserializer Serializer');
lazyExports(module.exports, 'internal/async/promise-hooks', 'promiseHooks');
