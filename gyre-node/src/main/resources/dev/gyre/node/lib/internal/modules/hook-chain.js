// Runs a list of `resolve` or `load` hooks, the last one first, and checks what each returns.
const { codedError, describeValue, invalidArgType } = require('internal/errors');

const isSource = (value) =>
  typeof value === 'string' || ArrayBuffer.isView(value) || require('util/types').isAnyArrayBuffer(value);

function badProperty(step, name, expected, value) {
  const message = `The "${name}" that a ${step} hook returns must be ${expected}. Received ${describeValue(value)}`;
  return codedError(TypeError, 'ERR_INVALID_RETURN_PROPERTY_VALUE', message);
}

function checkResult(step, subject, result, mayLackSource) {
  if (Object(result) !== result) {
    const message = `A ${step} hook must return an object for ${subject}. Received ${describeValue(result)}`;
    throw codedError(TypeError, 'ERR_INVALID_RETURN_VALUE', message);
  }
  const { url, format, source } = result;
  if (format != null && typeof format !== 'string') throw badProperty(step, 'format', 'a string', format);
  if (step === 'resolve') {
    if (typeof url !== 'string') throw badProperty(step, 'url', 'a URL string', url);
  } else if (source == null ? !mayLackSource && !subject.startsWith('node:') : !isSource(source)) {
    throw badProperty(step, 'source', 'a string, an ArrayBuffer or a TypedArray', source);
  }
  return result;
}

/** What a hook adds to the context stays there for those after it. */
function chain(step, hooks, byDefault, context, invoke) {
  let reachedDefault = false;
  const link = (index) => (subject, changes) => {
    if (typeof subject !== 'string') throw invalidArgType(step === 'load' ? 'url' : 'specifier', 'string', subject);
    Object.assign(context, changes);
    if (index >= 0) return invoke(hooks[index], subject, link(index - 1), () => reachedDefault);
    reachedDefault = true;
    return byDefault(subject, context);
  };
  return link(hooks.length - 1);
}

function runChain(step, hooks, byDefault, first, context) {
  let endedOnPurpose = false;
  const invoke = (hook, subject, next, reachedDefault) => {
    const result = checkResult(step, subject, hook(subject, context, next), reachedDefault());
    endedOnPurpose ||= result.shortCircuit === true;
    if (reachedDefault() || endedOnPurpose) return result;
    throw badProperty(step, 'shortCircuit', 'true, unless it calls the next hook', result.shortCircuit);
  };
  return chain(step, hooks, byDefault, context, invoke)(first);
}

function runAsyncChain(step, hooks, byDefault, first, context) {
  let endedOnPurpose = false;
  const invoke = async (hook, subject, next, reachedDefault) => {
    const result = checkResult(step, subject, await hook(subject, context, next), true);
    endedOnPurpose ||= result.shortCircuit === true;
    if (reachedDefault() || endedOnPurpose) return result;
    const message = `A ${step} hook neither called the next hook for ${subject} nor returned "shortCircuit: true"`;
    throw codedError(Error, 'ERR_LOADER_CHAIN_INCOMPLETE', message);
  };
  return chain(step, hooks, async (...args) => byDefault(...args), context, invoke)(first);
}

module.exports = { runAsyncChain, runChain };
