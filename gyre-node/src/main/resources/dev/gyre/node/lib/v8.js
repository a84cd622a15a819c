const { unsupported } = require('internal/unsupported');

const serialization = () => require('internal/serialization');

module.exports = {
  ...unsupported(
    'v8',
    'DefaultDeserializer DefaultSerializer Deserializer GCProfiler Serializer cachedDataVersionTag getCppHeapStatistics ' +
      'getHeapCodeStatistics getHeapSnapshot queryObjects setFlagsFromString ' +
      'setHeapSnapshotNearHeapLimit startCpuProfile stopCoverage takeCoverage writeHeapSnapshot',
  ),
  promiseHooks: unsupported('v8.promiseHooks', 'createHook onAfter onBefore onInit onSettled'),
  startupSnapshot: {
    ...unsupported('v8.startupSnapshot', 'addDeserializeCallback addSerializeCallback setDeserializeMainFunction'),
    isBuildingSnapshot: () => false,
  },
  serialize: (value) => require('buffer').Buffer.from(serialization().serialize(value)),
  deserialize(buffer) {
    require('internal/validators').validateBuffer(buffer);
    return serialization().deserialize(new Uint8Array(buffer.buffer, buffer.byteOffset, buffer.byteLength));
  },
  getHeapStatistics: () => require('internal/process/heap').statistics(),
  getHeapSpaceStatistics: () => require('internal/process/heap').spaces(),
};
