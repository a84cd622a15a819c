// Many programs load this module only to read isMainThread, so the rest waits until it is used.
const { codedError, notSupported } = require('internal/errors');
const { lazyProperties } = require('internal/lazy');
const thread = require('internal/worker/thread');

const marks = () => require('internal/serialization/marks');
const { isMainThread, threadId, threadName, parentPort, workerData, resourceLimits, SHARE_ENV } = thread;

module.exports = {
  isMainThread,
  isInternalThread: thread.isInternal,
  threadId,
  threadName,
  parentPort,
  workerData,
  resourceLimits,
  SHARE_ENV,

  getEnvironmentData: (key) => thread.environmentData.get(key),

  setEnvironmentData(key, value) {
    if (value === undefined) thread.environmentData.delete(key);
    else thread.environmentData.set(key, value);
  },

  markAsUntransferable(value) {
    if (Object(value) === value) marks().untransferable.add(value);
  },

  isMarkedAsUntransferable: (value) => marks().untransferable.has(value),

  markAsUncloneable(value) {
    if (Object(value) === value) marks().uncloneable.add(value);
  },

  receiveMessageOnPort(port) {
    const endpoint =
      marks().transferables.get(port) ?? require('internal/messaging/broadcast').broadcastEndpointOf(port);
    if (endpoint === undefined) {
      throw codedError(TypeError, 'ERR_INVALID_ARG_TYPE', 'The "port" argument must be a MessagePort instance');
    }
    return endpoint.receive();
  },

  moveMessagePortToContext() {
    throw notSupported('moveMessagePortToContext()');
  },
};

lazyProperties(module.exports, {
  BroadcastChannel: () => require('internal/messaging').BroadcastChannel,
  MessageChannel: () => require('internal/messaging').MessageChannel,
  MessagePort: () => require('internal/messaging').MessagePort,
  Worker: () => require('internal/worker/worker').Worker,
  postMessageToThread: () => require('internal/worker/thread-messages').postMessageToThread,
});
