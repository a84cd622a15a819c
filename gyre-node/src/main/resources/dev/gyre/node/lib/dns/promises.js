const callbacks = require('internal/dns/lookup');
const { shared } = require('internal/dns/shared');

// Bad arguments throw at once, so the call is made outside the promise's executor.
function promised(start, shape) {
  const { promise, resolve, reject } = Promise.withResolvers();
  start((error, ...results) => (error ? reject(error) : resolve(shape(...results))));
  return promise;
}

function lookup(hostname, options) {
  const shape = (address, family) => (Array.isArray(address) ? address : { address, family });
  return promised((done) => callbacks.lookup(hostname, options, done), shape);
}

function lookupService(address, port) {
  const shape = (hostname, service) => ({ hostname, service });
  return promised((done) => callbacks.lookupService(address, port, done), shape);
}

module.exports = { lookup, lookupService, ...shared((refuse) => async () => refuse()) };
