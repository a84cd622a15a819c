const { AsyncLocalStorage } = require('internal/async/local-storage');
const { AsyncResource } = require('internal/async/resource');
const { createHook, current } = require('internal/async/hooks');

module.exports = {
  AsyncLocalStorage,
  AsyncResource,
  createHook,
  executionAsyncId: () => current().asyncId,
  executionAsyncResource: () => current().resource,
  triggerAsyncId: () => current().triggerAsyncId,
};
