const { invalidArgType } = require('internal/errors');
const { validateAbortSignal } = require('internal/validators');

async function aborted(signal, resource) {
  if (signal === undefined) throw invalidArgType('signal', 'AbortSignal', signal);
  validateAbortSignal(signal, 'signal');
  if (Object(resource) !== resource) throw invalidArgType('resource', 'Object', resource);
  if (signal.aborted) return undefined;
  const owner = new WeakRef(resource);
  const { promise, resolve } = Promise.withResolvers();
  signal.addEventListener('abort', (event) => owner.deref() && resolve(event), { once: true });
  return promise;
}

module.exports = { aborted };
