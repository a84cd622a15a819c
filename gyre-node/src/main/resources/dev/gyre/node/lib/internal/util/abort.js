const { invalidArgType } = require('internal/errors');
const { validateAbortSignal } = require('internal/validators');

const unwanted = new FinalizationRegistry(({ signal, listener }) =>
  signal.deref()?.removeEventListener('abort', listener),
);

async function aborted(signal, resource) {
  if (signal === undefined) throw invalidArgType('signal', 'AbortSignal', signal);
  validateAbortSignal(signal, 'signal');
  if (Object(resource) !== resource) throw invalidArgType('resource', 'Object', resource);
  if (signal.aborted) return undefined;
  const owner = new WeakRef(resource);
  const { promise, resolve } = Promise.withResolvers();
  const listener = (event) => {
    unwanted.unregister(owner);
    if (owner.deref()) resolve(event);
  };
  signal.addEventListener('abort', listener, { once: true });
  unwanted.register(resource, { signal: new WeakRef(signal), listener }, owner);
  return promise;
}

module.exports = { aborted };
